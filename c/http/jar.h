/* Cookies that any number of pools and threads share. libcurl decides where each is sent. */
#ifndef TRAWL_HTTP_JAR_H
#define TRAWL_HTTP_JAR_H

#include <curl/curl.h>
#include <stdbool.h>

typedef struct Jar Jar;

/* NULL if there is no memory. Each holder ends with jar_release(). Both take NULL. */
Jar *jar_new(void);
Jar *jar_hold(Jar *jar);
void jar_release(Jar *jar);

/* Makes `curl` use these cookies, or with NULL none. The jar must outlast that use. */
bool jar_attach(Jar *jar, CURL *curl);

/* Lines are those of a Netscape cookies.txt. The caller frees the list. */
bool jar_add(Jar *jar, const char *line);
bool jar_lines(Jar *jar, struct curl_slist **lines);

#endif
