/* A control belongs to the form that the form element pointer held when it was made (13.2.6.1),
 * which need not be its ancestor: in <table><form><tr><td><input> the form stays empty. */
#include <stdio.h>

#include "html/tree/construction.h"

static bool is_submittable(HtmlTag tag) {
    return tag == TAG_BUTTON || tag == TAG_INPUT || tag == TAG_SELECT || tag == TAG_TEXTAREA;
}

void html_parser_number_forms(HtmlParser *parser) {
    parser->numbers_forms = true;
}

void tree_note_form(HtmlParser *parser, HtmlNode *element) {
    bool is_form = element->tag == TAG_FORM;
    if (!(is_form || (parser->form && is_submittable(element->tag))) ||
        stack_has(parser, TAG_TEMPLATE))
        return;
    parser->form_count += is_form;
    char number[sizeof "18446744073709551615"];
    snprintf(number, sizeof number, "%zu", parser->form_count);
    tree_add_attribute(parser, element, SLICE("form number"), slice_of(number));
}
