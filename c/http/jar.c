#include "http/jar.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Jar {
    CURLSH *share;
    pthread_mutex_t cookie_lock, share_lock;
    atomic_int holders;
};

/* libcurl may take one lock while it holds the other. */
static pthread_mutex_t *lock_of(Jar *jar, curl_lock_data data) {
    return data == CURL_LOCK_DATA_COOKIE ? &jar->cookie_lock : &jar->share_lock;
}

static void on_lock(CURL *curl, curl_lock_data data, curl_lock_access access, void *jar) {
    (void)curl, (void)access;
    pthread_mutex_lock(lock_of(jar, data));
}

static void on_unlock(CURL *curl, curl_lock_data data, void *jar) {
    (void)curl;
    pthread_mutex_unlock(lock_of(jar, data));
}

#define SET(option, value) (curl_share_setopt(jar->share, CURLSHOPT_##option, value) == CURLSHE_OK)

Jar *jar_new(void) {
    Jar *jar = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? malloc(sizeof *jar) : NULL;
    if (!jar)
        return NULL;
    *jar = (Jar){curl_share_init(), PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER, 1};
    if (jar->share && SET(SHARE, CURL_LOCK_DATA_COOKIE) && SET(USERDATA, jar) &&
        SET(LOCKFUNC, on_lock) && SET(UNLOCKFUNC, on_unlock))
        return jar;
    jar_release(jar);
    return NULL;
}

Jar *jar_hold(Jar *jar) {
    if (jar)
        atomic_fetch_add(&jar->holders, 1);
    return jar;
}

void jar_release(Jar *jar) {
    if (jar && atomic_fetch_sub(&jar->holders, 1) == 1) {
        curl_share_cleanup(jar->share);
        free(jar);
    }
}

/* The file "" turns libcurl's cookie engine on, and NULL turns it off. */
bool jar_attach(Jar *jar, CURL *curl) {
    return curl_easy_setopt(curl, CURLOPT_SHARE, jar ? jar->share : NULL) == CURLE_OK &&
           curl_easy_setopt(curl, CURLOPT_COOKIEFILE, jar ? "" : NULL) == CURLE_OK;
}

bool jar_add(Jar *jar, const char *line) {
    CURL *curl = curl_easy_init();
    bool done = curl && jar_attach(jar, curl) &&
                curl_easy_setopt(curl, CURLOPT_COOKIELIST, line) == CURLE_OK;
    curl_easy_cleanup(curl);
    return done;
}

bool jar_lines(Jar *jar, struct curl_slist **lines) {
    CURL *curl = curl_easy_init();
    bool done = curl && jar_attach(jar, curl) &&
                curl_easy_getinfo(curl, CURLINFO_COOKIELIST, lines) == CURLE_OK;
    curl_easy_cleanup(curl);
    return done;
}
