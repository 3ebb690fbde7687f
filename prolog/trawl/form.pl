:- module(trawl_form,
          [ form_submit/4               % +Source, +Fields, -Response, +Options
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2, subtract/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys/2]).
:- use_module(dom, [dom_select/3]).
:- use_module(dom/elements, [base_url/3, live_element/2]).
:- use_module(form/controls, [form_number/2, form_tree/3, page_forms/2]).
:- use_module(form/entries, [submitter/3]).
:- use_module(form/fill, [filled_controls/3, given_fields/2]).
:- use_module(form/messages, [form_fault/1]).
:- use_module(form/request, [form_request/6]).
:- use_module(html/charset, [html_declared/2]).
:- use_module(http/client, [with_client/3]).
:- use_module(http/document, [url_read/3]).
:- use_module(http/pool, [public_host/1]).
:- use_module(messages, [deliver_warnings/3, naming_source/2]).
:- use_module(options, [option_value/3, refuse_options/3, without_options/3]).
:- use_module(secrets, [without_queries/2]).
:- use_module(source, [source_document/4]).
:- use_module(url/parts, [url_part/3]).

/** <module> Submit a page's form, as a browser would
*/

:- takes_options(form_submit/4,
                 [form, html:max_copies, source, document, request, reply]).

%!  form_submit(+Source:source, +Fields:list, -Response:dict,
%!              +Options:list) is det.
%
%   Send a form of the page Source, with its own method, action, encoding,
%   hidden fields and defaults, and each Name=Value of Fields on top. Source
%   may be a crawl's page too. Response is as from url_fetch/4, after any
%   redirects.
%
%   ```
%   ?- form_submit('https://example.org/search.html', [q=rope], Response, []),
%      html_read(Response, DOM, []).
%   ```
%
%   A Value is text or a number, `true` or `false` for a checkbox, file(Path)
%   or file(Path, Type), or a list of these. To name a submit button presses
%   it. No error holds a Value. Options are those of url_open/3, and:
%
%     - form(+Selector)
%       The form is, or is in, an element that matches. Of several, and by
%       default of all, it is the first that has all the names in Fields.
%     - button(+Selector)
%       Press this submit button, not the first; with `false`, press none.
%     - extra_fields(+Fields)
%       Set these without a check, as the page's scripts would.
%     - client(+Client)
%       Keeps the cookies. Otherwise they last for this one call.
%
%   @error form_error(Fault) if Fields do not fit the form, and nothing is
%   sent; those of url_open/3 for a status that is no success.

form_submit(Source, Fields, Response, Options0) :-
    refuse_options(form_submit/4,
                   [parallel, request:post, request:method, request:range],
                   Options0),
    given_fields(Fields, Given),
    with_client(Options0, Options, submit(Source, Given, Response, Options)).

submit(Source, Given, Response, Options) :-
    without_options([reply], Options, Reading),
    source_document(Source, html_declared, Document, Reading),
    document{name: Name, url: PageURL, warnings: Warnings} :< Document,
    deliver_warnings(Name, Warnings, Options),
    once(naming_source(Name, request(Document, Given, Request, Options))),
    Request = request(URL, Headers, Body),
    provenance(Source, PageURL, URL, Provenance, Options),
    exclude(overridden(Options), Headers, Kept),
    url_part(origin, URL, Origin),
    append([Provenance, [target_headers(Origin, Kept)], Body, Options],
           Sending),
    catch(url_read(URL, Response, Sending),
          error(Formal, Context),
          ( without_queries(error(Formal, Context), Error), throw(Error) )).

request(Document, Given, Request, Options) :-
    document{url: URL, utf8: UTF8, encoding: Encoding} :< Document,
    form_tree(UTF8, DOM, Options),
    base_url(DOM, URL, Base),
    offered_forms(DOM, Forms, Options),
    pairs_keys(Given, Names),
    form_with(Names, Forms, form(Form, Controls)),
    filled_controls(Controls, Given, Filled),
    wanted_button(DOM, Wanted, Options),
    submitter(Filled, Wanted, Submitter),
    option_value(extra_fields, Options, ExtraFields),
    given_fields(ExtraFields, Extra),
    form_request(page{url: URL, base: Base, encoding: Encoding},
                 Form, Filled, Submitter, Extra, Request).


                 /*******************************
                 *     WHICH FORM AND BUTTON    *
                 *******************************/

offered_forms(DOM, Forms, Options) :-
    page_forms(DOM, All),
    (   option_value(form, Options, Selector)
    ->  findall(Number-true, selected_form(DOM, Selector, Number), Found),
        sort(Found, Distinct),
        list_to_assoc(Distinct, Numbers),
        include(numbered(Numbers), All, Forms),
        ( Forms == [] -> form_fault(no_form(Selector)) ; true )
    ;   Forms = All,
        ( Forms == [] -> form_fault(no_form) ; true )
    ).

selected_form(DOM, Selector, Number) :-
    dom_select(DOM, Selector, Match),
    Form = element(form, _, _),
    live_element([Match], Form),
    form_number(Form, Number).

numbered(Numbers, form(Element, _)) :-
    form_number(Element, Number),
    get_assoc(Number, Numbers, _).

% If none has all the Names, the error is about the one that comes nearest.
form_with(Names, Forms, Form) :-
    map_list_to_pairs(count_missing(Names), Forms, Pairs),
    keysort(Pairs, [_-Nearest|_]),
    field_names(Nearest, Own),
    (   subtract(Names, Own, [Missing|_])
    ->  form_fault(no_field(Missing, Own))
    ;   Form = Nearest
    ).

count_missing(Names, Form, Count) :-
    field_names(Form, Own),
    subtract(Names, Own, Missing),
    length(Missing, Count).

field_names(form(_, Controls), Names) :-
    maplist(get_dict(name), Controls, All),
    exclude(==(''), All, Named),
    list_to_set(Named, Names).

wanted_button(DOM, Wanted, Options) :-
    (   option_value(button, Options, Selector)
    ->  (   Selector == false
        ->  Wanted = none
        ;   findall(Button, dom_select(DOM, Selector, Button), Buttons),
            Wanted = among(Buttons)
        )
    ;   Wanted = default
    ).


                 /*******************************
                 *            SENDING           *
                 *******************************/

%   The action came out of a document. Credentials stay with the URL that the
%   caller named, even if that led to a page elsewhere; and a public page
%   cannot send its form to a private network, but for that URL's own host.

provenance(Source, PageURL, Action, [via(Named)|Guard], Options) :-
    once(named_url(Source, PageURL, Named, Options)),
    (   url_part(host, PageURL, Host),
        public_host(Host),
        url_part(host, Named, NamedHost),
        NamedHost \== Host,
        \+ url_part(host, Action, NamedHost)
    ->  Guard = [private_addresses(false)]
    ;   Guard = []
    ).

named_url(_, _, URL, Options) :-
    option_value(via, Options, URL).
named_url(URL, _, URL, _) :-
    ( atom(URL) ; string(URL) ),
    url_part(origin, URL, _).
named_url(Page, _, URL, _) :-
    is_dict(Page, Tag),
    Tag == page,
    get_dict(url, Page, URL).
named_url(_, URL, URL, _).

overridden(Options, Name=_) :-
    option_value(request_header, Options, Headers),
    member(Other=_, Headers),
    downcase_atom(Name, Key),
    downcase_atom(Other, Key).
