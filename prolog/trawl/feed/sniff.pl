:- module(trawl_feed_sniff,
          [ document_syntax/2,          % +Document, -Syntax
            page_opening/1,             % +Opening
            not_a_feed/3                % +Content, +Document, +Options
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../bytes', [utf8_string/2]).
:- use_module('../html', [html_read/3]).
:- use_module(discover, [page_feeds/3, page_title/2]).
:- use_module('../prose', [plain_line/2]).

/** <module> Telling a feed from what comes in its place

Servers label feeds with any media type, so it is the text that decides.
*/

%!  document_syntax(+Document:dict, -Syntax:atom) is det.
%
%   Syntax is `json` or `xml` if Document may be a feed, and else `none`.

document_syntax(Document, Syntax) :-
    start(Document, Start),
    sub_string(Start, 0, _, _, "<?xml"),        % the usual case, at once
    mentions_feed(Start),
    !,
    Syntax = xml.
document_syntax(Document, Syntax) :-
    opening(Document, Opening),
    (   sub_string(Opening, 0, _, _, "{")
    ->  Syntax = json
    ;   (   sub_string(Opening, 0, _, _, "<"),
            \+ page_opening(Opening)
        ;   mentions_feed(Document.utf8)
        )
    ->  Syntax = xml
    ;   Syntax = none
    ).

start(Document, Start) :-
    get_dict(utf8, Document, UTF8),
    ( sub_string(UTF8, 0, 512, _, Part) -> Start = Part ; Start = UTF8 ).

opening(Document, Opening) :-
    start(Document, Start),
    % split_string/4 would take a NUL for a separator.
    atomic_list_concat(Parts, '\x0\', Start),
    atomic_list_concat(Parts, '\x1\', Visible),
    split_string(Visible, "", " \t\r\n", [Opening]).

%!  page_opening(+Opening:string) is nondet.
%
%   The first few hundred bytes of something have a mark of a web page.

page_opening(Opening) :-
    member(Mark, ['<!doctype html', '<html']),
    sub_atom_icasechk(Opening, _, Mark).

mentions_feed(UTF8) :-
    member(Tag, ["<rss", "<feed", ":RDF"]),
    sub_string(UTF8, _, _, _, Tag).

%!  not_a_feed(+Content:dict, +Document:dict, +Options:list) is det.
%
%   @error not_a_feed(What, Feeds), where Feeds are the URLs of any feeds that
%   it names.

not_a_feed(Content, Document, Options) :-
    opening(Document, Opening),
    once(content_kind(Opening, Document, Kind)),
    (   Kind == page
    ->  html_read(Content, DOM, [warnings(_)|Options]),
        page_title(DOM, Title),
        page_feeds(DOM, Content.url, Feeds),
        What = page(Title)
    ;   What-Feeds = Kind-[]
    ),
    throw(error(not_a_feed(What, Feeds), _)).

content_kind("", _, nothing).
content_kind(Opening, _, page) :-
    page_opening(Opening).
content_kind(Opening, _, json) :-
    member(Bracket, ["{", "[{", "[\n", "[]"]),
    sub_string(Opening, 0, _, _, Bracket).
content_kind(Opening, Document, binary(Document.type)) :-
    member(Sign, ["\x1\", "\x1A\", "%PDF-"]),
    sub_string(Opening, _, _, _, Sign).
content_kind(Opening, Document, Kind) :-
    sub_string(Opening, 0, _, _, "<"),
    split_string(Opening, "<", "", [_|Tags]),
    member(Tag, Tags),
    split_string(Tag, " \t\r\n/>", "", [Name|_]),
    string_code(1, Name, Initial),
    code_type(Initial, alpha),
    (   ( Document.type == 'text/html' ; page_element(Name) )
    ->  Kind = page
    ;   utf8_string(Name, Root),
        Kind = xml(Root)
    ).
content_kind(Opening, _, text(Start)) :-
    utf8_string(Opening, Text),
    plain_line(Text, Start).

% A page need not begin with <html>.
page_element(Name) :-
    string_lower(Name, Lower),
    memberchk(Lower, [ "a", "body", "br", "center", "div", "form", "h1", "head",
                       "link", "meta", "p", "script", "style", "title"
                     ]).
