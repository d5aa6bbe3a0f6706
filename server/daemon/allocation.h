/* How the server's process takes memory. */
#pragma once

/* Before any thread or event. */
void allocation_set_up(void);
