:- module(trawl_form_request,
          [ form_request/6              % +Page, +Form, +Filled, +Submitter,
                                        % +Extra, -Request
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../dom/elements', [attribute/3, keyword_attribute/3]).
:- use_module('../dom/tokens', [ascii_lower/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(encoding, [form_data/5, form_encoding/3, resolve_in_page/4]).
:- use_module(entries, [entry_list/4]).
:- use_module(messages, [form_fault/1]).

/** <module> Where a form goes, and how
*/

%!  form_request(+Page:dict, +Form:element, +Filled:list(pair),
%!               +Submitter:term, +Extra:list(pair), -Request:term) is det.
%
%   Request is request(URL, Headers, Options), with Options for url_read/3.
%   Page has `url`, `base` and `encoding`. Extra is Name-Values for the fields
%   that a script would set.

form_request(Page, Form, Filled, Submitter, Extra,
             request(URL, Headers, Options)) :-
    setting(method, Form, Submitter, Written),
    ascii_lower(Written, Method),
    ( Method == dialog -> form_fault(dialog) ; true ),
    setting(action, Form, Submitter, Reference),
    action(Reference, Page, Action),
    must_be_secure(Page.url, Action, Filled),
    form_encoding(Form, Page.encoding, Encoding),
    entry_list(Filled, Submitter, Encoding, Own),
    with_extra(Extra, Own, Entries),
    findall(Header, header(Method, Page.url, Action, Header), Headers),
    (   Method == post
    ->  setting(enctype, Form, Submitter, Stated),
        ascii_lower(Stated, Enctype),
        form_data(Enctype, Encoding, Entries, Type, Bytes),
        URL = Action,
        Options = [post(bytes(Type, Bytes))]
    ;   form_data('', Encoding, Entries, _, Query),
        split_string(Action, "?#", "", [Path|_]),
        atomics_to_string([Path, ?, Query], URL),
        Options = []
    ).

% The button's `formaction` overrides the form's `action`, and so on.
setting(Name, Form, Submitter, Value) :-
    (   Submitter \== none,
        get_dict(element, Submitter, Button),
        atom_concat(form, Name, Override),
        attribute(Button, Override, Own)
    ->  Value = Own
    ;   attribute(Form, Name, Stated)
    ->  Value = Stated
    ;   Value = ''
    ).

% An empty action is the page itself, whatever its base.
action(Reference, Page, Action) :-
    page{url: URL, base: Stated, encoding: Encoding} :< Page,
    ( normalize_space(atom(''), Reference) -> Base = URL ; Base = Stated ),
    (   resolve_in_page(Reference, Base, Encoding, Action),
        url_part(origin, Action, _)
    ->  true
    ;   resolve_in_page(Reference, 'http://base.invalid/', Encoding, Relative),
        url_part(origin, Relative, _)
    ->  form_fault(no_base)
    ;   form_fault(bad_action(Reference))
    ).

% A browser stops here too, and asks.
must_be_secure(URL, Action, Filled) :-
    (   is_downgrade(URL, Action),
        member(Control-[Value], Filled),
        Value \== "",
        get_dict(element, Control, Element),
        keyword_attribute(Element, type, password)
    ->  url_part(origin, Action, Origin),
        form_fault(insecure(Origin))
    ;   true
    ).

is_downgrade(URL, Action) :-
    url_part(scheme, URL, https),
    url_part(scheme, Action, http).

with_extra(Extra, Own, Entries) :-
    exclude(replaced(Extra), Own, Kept),
    findall(Name-Value, ( member(Name-Values, Extra), member(Value, Values) ),
            Added),
    append(Kept, Added, Entries).

replaced(Extra, Name-_) :-
    memberchk(Name-_, Extra).

%   Servers check these against forged requests. Another origin learns only
%   the page's origin, and an insecure one nothing.

header(post, URL, Action, 'Origin'=Value) :-
    url_part(origin, URL, Origin),
    ( is_downgrade(URL, Action) -> Value = null ; Value = Origin ).
header(_, URL, Action, 'Referer'=Value) :-
    url_part(origin, URL, Origin),
    \+ is_downgrade(URL, Action),
    (   url_part(origin, Action, Origin)
    ->  url_part(target, URL, Target)
    ;   Target = (/)
    ),
    atom_concat(Origin, Target, Value).
