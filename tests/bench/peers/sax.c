/* libxml2's SAX2 push parser doing nothing but count elements: the limit for xml_read/3. */
#include <libxml/parser.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void count_element(void *count, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int defaulted_count, const xmlChar **attributes) {
    (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)defaulted_count, (void)attributes;
    ++*(long *)count;
}

static void ignore_text(void *count, const xmlChar *text, int length) {
    (void)count, (void)text, (void)length;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = count_element,
                             .characters = ignore_text,
                             .cdataBlock = ignore_text};
    long count = 0;
    double start = now();
    xmlParserCtxtPtr parser = xmlCreatePushParserCtxt(&handler, &count, NULL, 0, NULL);
    char chunk[64 << 10];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file));)
        xmlParseChunk(parser, chunk, (int)length, 0);
    int fault = xmlParseChunk(parser, NULL, 0, 1);
    printf("%f %ld\n", now() - start, count);
    xmlFreeParserCtxt(parser);
    return fclose(file) || fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
