/* le32toh, le64toh, htole32 and htole64, on every system. */
#pragma once

#if defined __APPLE__
#include <libkern/OSByteOrder.h>
#define le32toh OSSwapLittleToHostInt32
#define le64toh OSSwapLittleToHostInt64
#define htole32 OSSwapHostToLittleInt32
#define htole64 OSSwapHostToLittleInt64
#elif defined __FreeBSD__
#include <sys/endian.h>
#else
#include <endian.h>
#endif
