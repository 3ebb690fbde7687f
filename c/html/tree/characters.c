/* The standard takes characters one at a time. These take a run apart as it would. */
#include "html/tree/construction.h"

Slice characters_take_space(HtmlToken *token) {
    Slice space = {token->text.data, 0};
    while (space.length < token->text.length && ascii_is_space(space.data[space.length]))
        space.length++;
    token->text = slice_after(token->text, space.length);
    return space;
}

Slice characters_replacing_null(HtmlParser *parser, const HtmlToken *token, Slice replacement) {
    Slice text = token->text;
    if (token->is_plain || !memchr(text.data, '\0', text.length))
        return text;
    parser->scratch.length = 0;
    for (size_t i = 0; i < text.length; i++)
        buffer_append(&parser->scratch, text.data[i] ? (Slice){text.data + i, 1} : replacement);
    return tree_keep(parser, buffer_slice(&parser->scratch), text);
}

Slice characters_only_space(HtmlParser *parser, const HtmlToken *token) {
    Slice text = token->text;
    parser->scratch.length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (ascii_is_space(text.data[i]))
            buffer_push(&parser->scratch, text.data[i]);
    return tree_keep(parser, buffer_slice(&parser->scratch), text);
}
