#include "server/net/proxy_header.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"

enum { MALFORMED = -1, MAX_TEXT_BYTES = 107 };

/* Version 2 has a fixed part, and then two addresses and two ports. */
enum { COMMAND_AT = 12, FAMILY_AT = 13, LENGTH_AT = 14, FIXED_BYTES = 16, PORTS_BYTES = 4 };
enum { COMMAND_LOCAL = 0x20, COMMAND_PROXY = 0x21, TCP_OVER_IPV4 = 0x11, TCP_OVER_IPV6 = 0x21 };

static const char TEXT_START[] = "PROXY ";
static const char BINARY_START[COMMAND_AT + 1] = "\r\n\r\n\0\r\nQUIT\n";

static void *host_of(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET6)
        return &((struct sockaddr_in6 *)address)->sin6_addr;
    return &((struct sockaddr_in *)address)->sin_addr;
}

static int port_of(const struct sockaddr_storage *address)
{
    return ntohs(address->ss_family == AF_INET6 ? ((const struct sockaddr_in6 *)address)->sin6_port
                                                : ((const struct sockaddr_in *)address)->sin_port);
}

static bool take_host(char **words, struct sockaddr_storage *address)
{
    const char *word = strsep(words, " ");
    return word && inet_pton(address->ss_family, word, host_of(address)) == 1;
}

static bool take_port(char **words)
{
    int port;
    return number_parse_int(strsep(words, " "), 0, UINT16_MAX, &port);
}

static bool parse_words(char *words, struct sockaddr_storage *source)
{
    const char *protocol = strsep(&words, " ");
    if (strcmp(protocol, "TCP6") == 0)
        source->ss_family = AF_INET6;
    else if (strcmp(protocol, "TCP4") != 0)
        return strcmp(protocol, "UNKNOWN") == 0;
    struct sockaddr_storage destination = *source;
    return take_host(&words, source) && take_host(&words, &destination) && take_port(&words) &&
           take_port(&words) && !words;
}

static int read_text(const char *bytes, size_t length, struct sockaddr_storage *source)
{
    if (length > MAX_TEXT_BYTES || memchr(bytes, '\0', length))
        return MALFORMED;
    if (bytes[length - 1] != '\n')
        return 1;
    char line[MAX_TEXT_BYTES];
    snprintf(line, sizeof line, "%.*s", (int)(length - strlen("\r\n")), bytes);
    bool is_sound = bytes[length - 2] == '\r' && parse_words(line + strlen(TEXT_START), source);
    return is_sound ? 0 : MALFORMED;
}

static int read_binary(const uint8_t *bytes, size_t length, struct sockaddr_storage *source)
{
    if (length < FIXED_BYTES)
        return FIXED_BYTES - (int)length;
    size_t whole = FIXED_BYTES + (size_t)(bytes[LENGTH_AT] << 8 | bytes[LENGTH_AT + 1]);
    bool is_proxied = bytes[COMMAND_AT] == COMMAND_PROXY;
    if (whole > MAX_PROXY_HEADER_BYTES || (!is_proxied && bytes[COMMAND_AT] != COMMAND_LOCAL))
        return MALFORMED;
    if (length < whole)
        return (int)(whole - length);
    bool is_ipv6 = bytes[FAMILY_AT] == TCP_OVER_IPV6;
    if (!is_proxied || (!is_ipv6 && bytes[FAMILY_AT] != TCP_OVER_IPV4))
        return 0;
    size_t host_bytes = is_ipv6 ? sizeof(struct in6_addr) : sizeof(struct in_addr);
    if (whole < FIXED_BYTES + 2 * host_bytes + PORTS_BYTES)
        return MALFORMED;
    source->ss_family = is_ipv6 ? AF_INET6 : AF_INET;
    memcpy(host_of(source), bytes + FIXED_BYTES, host_bytes);
    return 0;
}

static bool may_start_with(const char *bytes, size_t length, const char *start, size_t start_length)
{
    return memcmp(bytes, start, length < start_length ? length : start_length) == 0;
}

int proxy_header_read(const char *bytes, size_t length, struct sockaddr_storage *source)
{
    *source = (struct sockaddr_storage){.ss_family = AF_INET};
    if (length == 0)
        return 1;
    if (may_start_with(bytes, length, TEXT_START, strlen(TEXT_START)))
        return read_text(bytes, length, source);
    if (may_start_with(bytes, length, BINARY_START, COMMAND_AT))
        return read_binary((const uint8_t *)bytes, length, source);
    return MALFORMED;
}

void proxy_header_write(struct buffer *out, const struct sockaddr_storage *source,
                        const struct sockaddr_storage *destination)
{
    char from[INET6_ADDRSTRLEN] = "";
    char to[INET6_ADDRSTRLEN] = "";
    inet_ntop(source->ss_family, host_of(source), from, sizeof from);
    inet_ntop(destination->ss_family, host_of(destination), to, sizeof to);
    buffer_printf(out, "%sTCP%d %s %s %d %d\r\n", TEXT_START, source->ss_family == AF_INET6 ? 6 : 4,
                  from, to, port_of(source), port_of(destination));
}
