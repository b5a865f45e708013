#include "driver/lsp/transport.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum { LONGEST_HEADER_LINE = 256 };

bool inbox_has_input(const Inbox *inbox)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return inbox->start < inbox->end || poll(&input, 1, 0) > 0;
}

/* False at the end of the input. */
static bool fill(Inbox *inbox)
{
    while (inbox->start == inbox->end) {
        ssize_t count = read(STDIN_FILENO, inbox->bytes, sizeof inbox->bytes);
        if (count < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        else if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        inbox->start = 0;
        inbox->end = count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* Keeps the end of a line that is too long: after a wrong length, the next header follows the rest of the body. */
static bool read_line(Inbox *inbox, char line[LONGEST_HEADER_LINE])
{
    size_t length = 0;
    while (fill(inbox)) {
        char character = inbox->bytes[inbox->start++];
        if (character == '\n') {
            line[length - (length && line[length - 1] == '\r')] = 0;
            return true;
        }
        if (length == LONGEST_HEADER_LINE - 1) {
            length = LONGEST_HEADER_LINE / 2;
            memmove(line, line + LONGEST_HEADER_LINE - 1 - length, length);
        }
        if (character)
            line[length++] = character;
    }
    return false;
}

/* Leaves `length` as it was if the line does not give one. */
static void read_length(const char *line, long long *length)
{
    static const char field[] = "content-length:";
    while (*line && strncasecmp(line, field, strlen(field)) != 0)
        line++;
    if (!*line)
        return;
    char *end;
    long long number = strtoll(line + strlen(field), &end, 10);
    if (end != line + strlen(field) && !end[strspn(end, " \t")])
        *length = number;
}

/* With no `body`, the bytes are dropped. */
static bool read_body(Inbox *inbox, char *body, size_t length)
{
    for (size_t taken = 0; taken < length;) {
        if (!fill(inbox))
            return false;
        size_t count = MIN(length - taken, inbox->end - inbox->start);
        if (body)
            memcpy(body + taken, inbox->bytes + inbox->start, count);
        inbox->start += count;
        taken += count;
    }
    return true;
}

Delivery inbox_receive(Inbox *inbox, Arena *arena, char **body, size_t *length)
{
    char line[LONGEST_HEADER_LINE];
    long long stated = -1;
    for (bool has_fields = false;; has_fields |= line[0] != 0) {
        if (!read_line(inbox, line))
            return DELIVERY_END;
        if (!line[0] && has_fields)
            break;
        read_length(line, &stated);
    }
    if (stated < 0)
        return DELIVERY_BAD_HEADER;
    *length = (size_t)stated;
    if (stated > (long long)LIMIT_MESSAGE_MIB << 20)
        return read_body(inbox, NULL, *length) ? DELIVERY_TOO_LONG : DELIVERY_END;
    *body = arena_allocate(arena, *length + 1);
    return read_body(inbox, *body, *length) ? DELIVERY_MESSAGE : DELIVERY_END;
}

static void write_all(const char *bytes, size_t length)
{
    while (length) {
        ssize_t count = write(STDOUT_FILENO, bytes, length);
        if (count < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (count < 0 && errno != EINTR)
            return;
        bytes += MAX(count, 0);
        length -= (size_t)MAX(count, 0);
    }
}

void transport_send(const char *body)
{
    char header[64];
    write_all(header, (size_t)snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(body)));
    write_all(body, strlen(body));
}
