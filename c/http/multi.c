#include "http/multi.h"

#include <pthread.h>
#include <stdlib.h>

/* Only the newest handle is waited on, so the older ones are looked at this often. */
static const double OLDER_HANDLES_WAIT = 0.005;

struct Generation {
    CURLM *handle;
    size_t transfers;
    Generation *older;
};

struct Multi {
    Generation *newest;
    pthread_mutex_t lock; /* on `newest`, for multi_wake() */
    size_t size;
};

void multi_set_size(Multi *multi, size_t connections) {
    CURLM *handle = multi->newest->handle;
    multi->size = connections;
    (void)curl_multi_setopt(handle, CURLMOPT_MAXCONNECTS, (long)connections);
#if CURL_AT_LEAST_VERSION(8, 20, 0)
    /* Look-ups run in a pool of threads, which a few that stall would fill and a close wait for. */
    (void)curl_multi_setopt(handle, CURLMOPT_RESOLVE_THREADS_MAX, (long)connections + 2);
    (void)curl_multi_setopt(handle, CURLMOPT_QUICK_EXIT, 1L);
#endif
}

void multi_renew(Multi *multi) {
    Generation *generation = malloc(sizeof *generation);
    CURLM *handle = generation ? curl_multi_init() : NULL;
    if (!handle) {
        free(generation);
        return;
    }
    *generation = (Generation){.handle = handle, .older = multi->newest};
    pthread_mutex_lock(&multi->lock);
    multi->newest = generation;
    pthread_mutex_unlock(&multi->lock);
    multi_set_size(multi, multi->size);
}

Multi *multi_new(void) {
    Multi *multi = malloc(sizeof *multi);
    if (!multi)
        return NULL;
    *multi = (Multi){.lock = PTHREAD_MUTEX_INITIALIZER, .size = 1};
    multi_renew(multi);
    if (multi->newest)
        return multi;
    free(multi);
    return NULL;
}

static void free_unused(Generation **list) {
    while (*list) {
        Generation *generation = *list;
        if (generation->transfers) {
            list = &generation->older;
            continue;
        }
        *list = generation->older;
        curl_multi_cleanup(generation->handle);
        free(generation);
    }
}

void multi_free(Multi *multi) {
    if (multi)
        free_unused(&multi->newest);
    free(multi);
}

Generation *multi_add(Multi *multi, CURL *curl) {
    if (curl_multi_add_handle(multi->newest->handle, curl) != CURLM_OK)
        return NULL;
    multi->newest->transfers++;
    return multi->newest;
}

void multi_remove(Generation *generation, CURL *curl) {
    curl_multi_remove_handle(generation->handle, curl);
    generation->transfers--;
}

CURLMcode multi_run(Multi *multi, double seconds) {
    free_unused(&multi->newest->older);
    if (multi->newest->older && seconds > OLDER_HANDLES_WAIT)
        seconds = OLDER_HANDLES_WAIT;
    CURLMcode code = CURLM_OK;
    if (seconds > 0)
        code = curl_multi_poll(multi->newest->handle, NULL, 0, (int)(seconds * 1000 + 0.999), NULL);
    int running;
    for (Generation *each = multi->newest; each && code == CURLM_OK; each = each->older)
        code = curl_multi_perform(each->handle, &running);
    return code;
}

CURL *multi_next_done(Multi *multi, CURLcode *result) {
    int left;
    for (Generation *each = multi->newest; each; each = each->older) {
        CURLMsg *message = curl_multi_info_read(each->handle, &left);
        if (message) {
            *result = message->data.result;
            return message->easy_handle;
        }
    }
    return NULL;
}

void multi_wake(Multi *multi) {
    pthread_mutex_lock(&multi->lock);
    curl_multi_wakeup(multi->newest->handle);
    pthread_mutex_unlock(&multi->lock);
}
