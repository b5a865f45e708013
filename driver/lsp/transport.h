/* The protocol's framing: a header with a Content-Length, a blank line, and that many bytes of JSON. */
#ifndef SHC_DRIVER_LSP_TRANSPORT_H
#define SHC_DRIVER_LSP_TRANSPORT_H

#include "support/arena.h"

/* Standard input. Start with zeros. */
typedef struct Inbox {
    char bytes[1 << 16];
    size_t start; /* of what has been read and not yet taken */
    size_t end;
} Inbox;

typedef enum Delivery { DELIVERY_MESSAGE, DELIVERY_BAD_HEADER, DELIVERY_TOO_LONG, DELIVERY_END } Delivery;

enum { LIMIT_MESSAGE_MIB = 64 };

/* Whether inbox_receive would find something to read. */
bool inbox_has_input(const Inbox *inbox);
Delivery inbox_receive(Inbox *inbox, Arena *arena, char **body, size_t *length);
/* A failure is ignored: the input of a client that has gone ends too. */
void transport_send(const char *body);

#endif
