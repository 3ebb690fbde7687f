/* HTML to a tree, as the WHATWG standard says, with scripting off. No input is a syntax error.
 *
 *     HtmlParser *parser = html_parser_new(SLICE("div"), max_copies);
 *     if (parser && html_parser_push(parser, text, true) == HTML_OK)
 *         use(html_parser_root(parser));
 *     html_parser_free(parser);
 */
#ifndef TRAWL_HTML_PARSER_H
#define TRAWL_HTML_PARSER_H

#include "html/node.h"

/* Elements that would lie deeper become siblings. Misnested tags can add to the depth of the tree,
 * but never take it past four times this. */
enum { HTML_MAX_DEPTH = 512 };

typedef enum { HTML_OK, HTML_NO_MEMORY, HTML_TOO_MANY_COPIES } HtmlStatus;

typedef struct HtmlParser HtmlParser;

/* A parser for a document if `context` is empty, or else for a fragment inside an element of that
 * name. Mending misnested tags may copy `max_copies` elements. NULL if there is no memory. */
HtmlParser *html_parser_new(Slice context, size_t max_copies);

/* From now on each form gets the attribute `form number`, which no page can write, and so does each
 * control that the parser associates with it. */
void html_parser_number_forms(HtmlParser *parser);

/* Frees the tree too. Takes NULL. */
void html_parser_free(HtmlParser *parser);

/* Parses the next chunk of valid UTF-8, which may end anywhere and need not outlive the call.
 * After the last chunk or a fault, push no more. */
HtmlStatus html_parser_push(HtmlParser *parser, Slice chunk, bool last);

/* The node whose children are the document or the fragment, once the last chunk is in. */
const HtmlNode *html_parser_root(const HtmlParser *parser);

#endif
