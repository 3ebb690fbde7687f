/* Finds the markup in text that may be ill-formed. Whatever lies between two tokens is text, even
 * if it holds a `<`. All slices are parts of the input. */
#ifndef TRAWL_XML_REPAIR_LEXER_H
#define TRAWL_XML_REPAIR_LEXER_H

#include "xml/repair/name_stack.h"

typedef enum {
    TOKEN_START,
    TOKEN_EMPTY, /* <name/> */
    TOKEN_END,
    TOKEN_CDATA,
    TOKEN_OPEN_CDATA, /* it lacks its ]]> */
    TOKEN_COMMENT,
    TOKEN_INSTRUCTION,
    TOKEN_DECLARATION,
    TOKEN_DOCTYPE,
    TOKEN_UNFINISHED, /* markup that the end of the input cuts short */
} TokenKind;

/* What becomes of a tag; the outline decides. */
typedef enum {
    TAG_UNPAIRED,
    TAG_PAIRED,
    TAG_CUT, /* a start tag that is still open where the input ends */
} Pairing;

typedef struct {
    TokenKind kind;
    Pairing pairing;
    Slice source;
    Slice name; /* of a tag; the content of anything else */
    size_t first_attribute, attribute_count;
} Token;

typedef struct {
    Slice name;
    Slice value;     /* its data is NULL if there is none */
    const char *end; /* after the closing quote */
    char quote;      /* 0 unless the same straight quote stands on both sides */
} TagAttribute;

/* A search for a terminator, remembered so that no text is searched twice. */
typedef struct {
    const char *found; /* NULL before the first search, and the end of the input for nowhere */
} Lookahead;

typedef struct {
    const char *at, *end;
    const NameStack *open; /* the elements that are open at `at` */
    Buffer attributes;     /* TagAttribute; the lexer's owner frees it */
    Lookahead cdata_end, comment_end, instruction_end;
    size_t patience; /* bytes that may still be searched for the ends of ill-formed values */
    bool has_doctype;
} Lexer;

Lexer lexer_for(Slice text, const NameStack *open);

/* False at the end. */
bool lexer_next(Lexer *lexer, Token *token);

/* Reads the start tag at lexer->at, in start_tag.c. False if it is only text. */
bool lexer_start_tag(Lexer *lexer, Token *token);

/* Whether the parser takes this XML name for an element or an attribute. Not every version takes
 * one such as urn:isbn:0451. */
bool is_readable_name(Slice name);

/* Whether the text at `at` is `opener`, such as "</", and then this name. */
bool is_tag_named(const char *at, const char *end, Slice opener, Slice name);

/* Whether the text at `at` would close the innermost open element, or any that is not HTML. Markup
 * that has lost its own end goes no further. */
bool lexer_is_at_boundary(const Lexer *lexer, const char *at);

#endif
