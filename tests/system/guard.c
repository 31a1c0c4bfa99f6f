/* Preloaded into a process and all its children: refuses and records every connection, datagram
 * or name look-up that is not for 127.0.0.1, ::1 or a Unix socket. It sits under Python so that
 * it also catches the Rust and C++ inside chromadb, tokenizers and onnxruntime. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int refuse(const char *call, const char *target) {
    const char *path = getenv("GUARD_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (!log) abort(); /* a breach must never go unreported */
    fprintf(log, "%s %s\n", call, target);
    fclose(log);
    errno = ENETUNREACH;
    return 1;
}

static int bad_address(const char *call, const struct sockaddr *address) {
    if (!address || (address->sa_family != AF_INET && address->sa_family != AF_INET6)) return 0;
    const struct sockaddr_in *v4 = (const void *)address;
    const struct sockaddr_in6 *v6 = (const void *)address;
    const void *host = address->sa_family == AF_INET ? (void *)&v4->sin_addr : (void *)&v6->sin6_addr;
    char text[INET6_ADDRSTRLEN];
    inet_ntop(address->sa_family, host, text, sizeof text);
    int local = !strcmp(text, "127.0.0.1") || !strcmp(text, "::1");
    /* A resolver on loopback would pass the name on. The port has one place in both forms. */
    return local && ntohs(v4->sin_port) != 53 ? 0 : refuse(call, text);
}

static int bad_name(const char *call, const char *name) {
    /* waitress parses its default address this way, and then never uses it. */
    static const char *const no_look_up[] = {"localhost", "127.0.0.1", "::1", "0.0.0.0", NULL};
    for (const char *const *known = no_look_up; *known; known++)
        if (!name || !strcmp(name, *known)) return 0;
    return refuse(call, name);
}

int connect(int fd, __CONST_SOCKADDR_ARG to, socklen_t size) {
    return bad_address("connect", to.__sockaddr__) ? -1 : REAL(connect)(fd, to, size);
}

ssize_t sendto(int fd, const void *data, size_t n, int flags, __CONST_SOCKADDR_ARG to, socklen_t size) {
    return bad_address("sendto", to.__sockaddr__) ? -1 : REAL(sendto)(fd, data, n, flags, to, size);
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags) {
    return bad_address("sendmsg", message->msg_name) ? -1 : REAL(sendmsg)(fd, message, flags);
}

int getaddrinfo(const char *name, const char *port, const struct addrinfo *hints, struct addrinfo **out) {
    return bad_name("getaddrinfo", name) ? EAI_NONAME : REAL(getaddrinfo)(name, port, hints, out);
}

struct hostent *gethostbyname(const char *name) {
    return bad_name("gethostbyname", name) ? NULL : REAL(gethostbyname)(name);
}
