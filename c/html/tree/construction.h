/* What the files of tree construction (13.2.6) share. Nothing outside the parser includes this.
 *
 * Any function here may leave by tree_fail(), which jumps back to html_parser_push(). That leaks
 * nothing, since the parser owns all the memory. */
#ifndef TRAWL_HTML_TREE_CONSTRUCTION_H
#define TRAWL_HTML_TREE_CONSTRUCTION_H

#include <setjmp.h>

#include "html/foreign.h"
#include "html/input.h"
#include "html/parser.h"
#include "text/arena.h"

/* "In table text" needs no mode of its own, since a run of characters is one token. */
typedef enum {
    MODE_INITIAL,
    MODE_BEFORE_HTML,
    MODE_BEFORE_HEAD,
    MODE_IN_HEAD,
    MODE_IN_HEAD_NOSCRIPT,
    MODE_AFTER_HEAD,
    MODE_IN_BODY,
    MODE_TEXT,
    MODE_IN_TABLE,
    MODE_IN_CAPTION,
    MODE_IN_COLUMN_GROUP,
    MODE_IN_TABLE_BODY,
    MODE_IN_ROW,
    MODE_IN_CELL,
    MODE_IN_TEMPLATE,
    MODE_AFTER_BODY,
    MODE_IN_FRAMESET,
    MODE_AFTER_FRAMESET,
    MODE_AFTER_AFTER_BODY,
    MODE_AFTER_AFTER_FRAMESET,
} InsertionMode;

/* The stack is searched for most tokens, so its size is bounded: see stack_push(). */
enum { MAX_OPEN_ELEMENTS = HTML_MAX_DEPTH + 256 };

struct HtmlParser {
    HtmlInput input;
    HtmlTokenizer tokenizer;
    Arena arena; /* the nodes, and the text that they point into */
    Buffer scratch;
    HtmlStatus status;
    size_t copies_left;

    HtmlNode document;
    HtmlNode *context; /* of a fragment */
    HtmlNode *head, *form;
    bool numbers_forms;
    size_t form_count;
    InsertionMode mode, original_mode;
    bool quirks, frameset_ok, foster_parenting, ignores_newline, has_selectedcontent;
    Buffer formatting;          /* the list of active formatting elements */
    Buffer later_attributes[2]; /* from repeated start tags, for open[0] and open[1] */

    size_t depth;                   /* of the stack of open elements */
    uint16_t open_count[TAG_COUNT]; /* how many of each tag are on it */

    /* The rest starts uninitialised. */
    jmp_buf escape;
    HtmlNode *open[MAX_OPEN_ELEMENTS];
};

/* The stack of open elements (13.2.4.2): stack.c */

typedef enum { SCOPE_DEFAULT, SCOPE_LIST_ITEM, SCOPE_BUTTON, SCOPE_TABLE } Scope;

static inline HtmlNode *stack_current(const HtmlParser *parser) {
    return parser->open[parser->depth - 1];
}

static inline HtmlNode *stack_adjusted_current(const HtmlParser *parser) {
    return parser->context && parser->depth == 1 ? parser->context : stack_current(parser);
}

static inline bool stack_has(const HtmlParser *parser, HtmlTag tag) {
    return parser->open_count[tag];
}

void stack_push(HtmlParser *parser, HtmlNode *element);
void stack_pop(HtmlParser *parser);
void stack_pop_to(HtmlParser *parser, size_t depth);
void stack_pop_through(HtmlParser *parser, HtmlTag tag);
void stack_insert(HtmlParser *parser, size_t index, HtmlNode *element);
void stack_remove(HtmlParser *parser, size_t index);
void stack_replace(HtmlParser *parser, size_t index, HtmlNode *element);

/* The place of an open element, and that of the latest with a tag. The root's, if there is none. */
size_t stack_index(const HtmlParser *parser, const HtmlNode *element);
size_t stack_index_of_tag(const HtmlParser *parser, HtmlTag tag);

bool stack_has_in_scope(const HtmlParser *parser, HtmlTag tag, Scope scope);
bool stack_has_element_in_scope(const HtmlParser *parser, const HtmlNode *element);

/* If an element with this tag is in scope, pops through it and gives true. */
bool stack_close(HtmlParser *parser, HtmlTag tag, Scope scope);

void stack_generate_implied_end_tags(HtmlParser *parser, HtmlTag except);
void stack_reset_insertion_mode(HtmlParser *parser);

/* The list of active formatting elements (13.2.4.3), and the adoption agency: formatting.c */

void formatting_push(HtmlParser *parser, HtmlNode *element);
void formatting_push_marker(HtmlParser *parser);
void formatting_remove(HtmlParser *parser, HtmlNode *element);
void formatting_clear_to_marker(HtmlParser *parser);
void formatting_reconstruct(HtmlParser *parser);

/* The latest element with this tag after the last marker, or NULL. */
HtmlNode *formatting_find(const HtmlParser *parser, HtmlTag tag);

/* False if the end tag is to be treated as any other. */
bool formatting_adoption_agency(HtmlParser *parser, HtmlTag subject);

/* Creating and inserting nodes (13.2.6.1 and 2): insertion.c */

_Noreturn void tree_fail(HtmlParser *parser, HtmlStatus status);
void tree_append(HtmlParser *parser, Buffer *list, const void *items, size_t size);

/* The result of decoding `written`, made to last as long as the tree. */
Slice tree_keep(HtmlParser *parser, Slice decoded, Slice written);

bool tree_is_hidden_input(HtmlParser *parser, const HtmlToken *token);

/* A start tag that the page left out. */
static inline HtmlToken tree_implied_tag(HtmlTag tag) {
    return (HtmlToken){.kind = TOKEN_START_TAG, .tag = tag, .is_plain = true};
}

HtmlNode *tree_create_element(HtmlParser *parser, const HtmlToken *token, HtmlNamespace space);

/* Copies the value, but not the name. */
void tree_add_attribute(HtmlParser *parser, HtmlNode *element, Slice name, Slice value);

/* A node like this one, with no children. It counts towards the limit on copies. */
HtmlNode *tree_copy(HtmlParser *parser, const HtmlNode *node);

/* Inserts at "the appropriate place", with open[target] as the target. */
void tree_place(HtmlParser *parser, HtmlNode *node, size_t target);

/* These place an element, and push it unless it is void. */
HtmlNode *tree_insert(HtmlParser *parser, HtmlNode *element);
HtmlNode *tree_insert_element(HtmlParser *parser, const HtmlToken *token);
HtmlNode *tree_insert_implied(HtmlParser *parser, HtmlTag tag);
void tree_insert_foreign(HtmlParser *parser, const HtmlToken *token, HtmlNamespace space);

/* The generic raw text and RCDATA element parsing algorithms, and the same for a script. */
void tree_insert_text_element(HtmlParser *parser, const HtmlToken *token);

void tree_insert_text(HtmlParser *parser, Slice text);

/* Gives open[index] those attributes of the token that it lacks, by the end of parsing. */
void tree_add_attributes(HtmlParser *parser, size_t index, const HtmlToken *token);
void tree_settle_attributes(HtmlParser *parser, size_t index);

/* Runs of characters: characters.c */

/* Takes the white space from the start of a token, and gives it. */
Slice characters_take_space(HtmlToken *token);

/* The token's text with each NUL replaced, and its white space alone. */
Slice characters_replacing_null(HtmlParser *parser, const HtmlToken *token, Slice replacement);
Slice characters_only_space(HtmlParser *parser, const HtmlToken *token);

/* quirks.c, selected_content.c and form_pointer.c */

bool doctype_asks_for_quirks(Slice doctype);
void tree_fill_selectedcontent(HtmlParser *parser);
void tree_note_form(HtmlParser *parser, HtmlNode *element);

/* The insertion modes (13.2.6.4) and foreign content (13.2.6.5): modes_*.c
 *
 * A token's characters are decoded and not empty. Parse errors are not reported, so a step that
 * only finds one is left out. So are comments, and a DOCTYPE outside the initial mode: no mode does
 * more with them than add a node that this tree lacks. */

typedef enum { DONE, REPROCESS } Outcome;
typedef Outcome Rules(HtmlParser *parser, HtmlToken *token);

Rules mode_initial, mode_before_html, mode_before_head, mode_in_head, mode_in_head_noscript,
    mode_after_head, mode_in_body, mode_text, mode_in_table, mode_in_caption, mode_in_column_group,
    mode_in_table_body, mode_in_row, mode_in_cell, mode_in_template, mode_after_body,
    mode_in_frameset, mode_after_frameset, mode_after_after_body, mode_after_after_frameset,
    mode_in_foreign_content;

/* Follows the rules of the current insertion mode. */
Rules mode_current;

static inline Outcome switch_to(HtmlParser *parser, InsertionMode mode) {
    parser->mode = mode;
    return DONE;
}

static inline Outcome reprocess_in(HtmlParser *parser, InsertionMode mode) {
    parser->mode = mode;
    return REPROCESS;
}

/* A token as one number, so that a mode is one switch with the standard's cases. */
#define START(name) (TAG_##name * 2)
#define END(name) (TAG_##name * 2 + 1)
enum { CHARACTERS = TAG_COUNT * 2, END_OF_FILE };

static inline int token_case(const HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS)
        return CHARACTERS;
    if (token->kind == TOKEN_END_OF_FILE)
        return END_OF_FILE;
    return (int)token->tag * 2 + (token->kind == TOKEN_END_TAG);
}

/* The start tags that other modes hand to "in head". */
static inline bool belongs_in_head(const HtmlToken *token) {
    switch (token_case(token)) {
    case START(BASE):
    case START(BASEFONT):
    case START(BGSOUND):
    case START(LINK):
    case START(META):
    case START(NOFRAMES):
    case START(SCRIPT):
    case START(STYLE):
    case START(TEMPLATE):
    case START(TITLE):
        return true;
    default:
        return false;
    }
}

#endif
