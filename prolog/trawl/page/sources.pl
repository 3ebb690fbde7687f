:- module(trawl_page_sources,
          [ source_page/3               % +Source, -Page, +Options
          ]).
:- use_module('../http/document', [url_read/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../source', [source_content/3]).
:- use_module('../source/language', [content_language/2]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(reading,
              [page_settings/2, reply_page/6, scan_page/5, with_links/3]).

/** <module> From any source to a page
*/

%!  source_page(+Source:source, -Page:dict, +Options:list) is det.
%
%   Page may have an `error`, if its body could not be scanned.

source_page(Source, Page, Options) :-
    page_settings([links(true)|Options], Settings),
    source_place(Source, Place),
    (   is_dict(Place, page)
    ->  Page = Place
    ;   Place = url(URL)
    ->  url_read(URL, Response, [status_code(_)|Options]),
        read_page(Response, Settings, Read, Options),
        (   option_value(base_url, Options, _)
        ->  Page = Read
        ;   plain_url(URL, Asked),
            Page = Read.put(url, Asked)
        )
    ;   read_page(Source, Settings, Page, Options)
    ).

read_page(Source, Settings, Page, Options) :-
    source_content(Source, Content, Options),
    content{url: Given, bytes: Bytes} :< Content,
    (   is_dict(Source, response)
    ->  response{status: Status, headers: Headers} :< Source
    ;   Status = 200,
        Headers = []
    ),
    plain_url(Given, URL),
    reply_page(URL, Status, Headers, Bytes, Settings, Replied),
    once(content_type(Content, Type)),
    once(content_charset(Content.charset, Replied.charset, Charset)),
    scan_page(Replied.put(_{type: Type, charset: Charset}), Bytes, Settings,
              Scanned, Packed),
    with_links(Scanned, Packed, Page).

plain_url(Given, URL) :-
    ( url_resolve(Given, '', Full) -> true ; Full = Given ),
    url_without_userinfo(Full, URL).

% A rule may go by the type, which a saved page has lost.
content_type(Content, Content.type) :-
    Content.type \== ''.
content_type(Content, '') :-
    Content.bytes == "".
content_type(Content, 'application/json') :-
    get_dict(bytes, Content, Bytes),
    ( sub_string(Bytes, 0, 64, _, Head) -> true ; Head = Bytes ),
    split_string(Head, "", " \t\r\n\xEF\\xBB\\xBF\", [Start]),
    sub_atom(Start, 0, 1, _, Bracket),
    memberchk(Bracket, ['{', '[']).
content_type(Content, Type) :-
    content_language(Content, Language),
    language_type(Language, Type).

language_type(html,  'text/html').
language_type(xhtml, 'application/xhtml+xml').
language_type(xml,   'application/xml').
language_type(text,  'text/plain').

content_charset(decoded, _, 'utf-8').
content_charset(label(Label), '', Charset) :- atom_string(Charset, Label).
content_charset(_, Charset, Charset).
