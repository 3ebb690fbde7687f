:- module(trawl_crawl_sitemap,
          [ sitemap_entries/3,          % +Source, -Entries, +Options
            sitemap_page/4              % +Source, -URL, -Modified, +Options
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(nb_set), [empty_nb_set/1, add_nb_set/3]).
:- use_module('../bytes', [utf8_string/2]).
:- use_module('../date', [feed_date/2]).
:- use_module('../feed', [feed_item/3]).
:- use_module('../http/pool', [public_host/1]).
:- use_module('../options', [without_options/3]).
:- use_module('../source', [source_content/3, source_document/4]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url/parts', [url_part/3, http_url/3]).
:- use_module('../xml', [xml_read/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module(messages, []).

/** <module> Sitemaps, as sitemaps.org describes them
*/

%!  sitemap_entries(+Source:source, -Entries:list, +Options:list) is det.
%
%   Entries has page(URL, Modified) for a sitemap in XML or plain text or as
%   a feed, and sitemap(URL, Modified) for an index. Each URL is http(s).
%
%   @error not_a_sitemap(What)

sitemap_entries(Source, Entries, Options) :-
    source_content(Source, Content, Options),
    source_document(Content, xml_encoding, Document, Options),
    (   sub_string(Document.utf8, _, _, _, "<")
    ->  xml_entries(Content, Document, Entries, Options)
    ;   text_entries(Document, Entries)
    ).

text_entries(Document, Entries) :-
    utf8_string(Document.utf8, Text),
    split_string(Text, "\r\n", " \t", Lines),
    convlist(line_entry, Lines, Entries),
    (   Entries == []
    ->  throw(error(not_a_sitemap(text), source(Document.name)))
    ;   true
    ).

line_entry(Line, page(URL, null)) :-
    http_url(Line, '', URL).

xml_entries(Content, Document, Entries, Options) :-
    xml_read(Document, DOM,
             [ dialect(xmlns), cdata(string), space(remove), recover(true),
               whole([url, sitemap]),
               keep([url-[loc, lastmod], sitemap-[loc, lastmod]])
             | Options
             ]),
    memberchk(element(Name, _, Children), DOM),
    local_name(Name, Root),
    (   lists(Root, Child, Kind)
    ->  convlist(entry(Child, Kind, Document.url), Children, Entries)
    ;   memberchk(Root, [rss, feed, 'RDF'])
    ->  findall(Entry, feed_entry(Content, Entry), Entries)
    ;   throw(error(not_a_sitemap(root(Root)), source(Document.name)))
    ).

feed_entry(Content, page(URL, Modified)) :-
    feed_item(Content, Item,
              [fields([link, published, updated]), warnings(_)]),
    http_url(Item.link, '', URL),
    (   Item.updated == null
    ->  Modified = Item.published
    ;   Modified = Item.updated
    ).

lists(urlset,       url,     page).
lists(sitemapindex, sitemap, sitemap).

entry(Child, Kind, Base, element(Name, _, Fields), Entry) :-
    local_name(Name, Child),
    field(loc, Fields, Location),
    http_url(Location, Base, URL),
    (   field(lastmod, Fields, Date),
        feed_date(Date, Seconds)
    ->  Modified = Seconds
    ;   Modified = null
    ),
    Entry =.. [Kind, URL, Modified].

field(Local, Fields, Text) :-
    member(element(Name, _, [Text]), Fields),
    local_name(Name, Local),
    string(Text),
    !.

local_name(Name, Local) :-
    ( Name = _:Part -> Local = Part ; Local = Name ).

%!  sitemap_page(+Source:source, -URL:atom, -Modified:term,
%!               +Options:list) is nondet.
%
%   See sitemap_url/4.

sitemap_page(Source, URL, Modified, Options) :-
    sitemap_entries(Source, Entries, Options),
    without_options([source], Options, Shared),
    empty_nb_set(Read),
    (   source_place(Source, url(Root))
    ->  add_nb_set(Root, Read, _),
        Inherited = [via(Root)|Shared]
    ;   Root = '',
        Inherited = Shared
    ),
    listed(Entries, walk(Root, Read), Inherited, URL, Modified).

listed(Entries, Walk, Options, URL, Modified) :-
    member(Entry, Entries),
    (   Entry = sitemap(Sitemap, _)
    ->  Walk = walk(Root, Read),
        add_nb_set(Sitemap, Read, true),
        catch(sitemap_entries(Sitemap, Inner, Options),
              error(Formal, Context),
              ( print_message(warning,
                              trawl(passed_over(error(Formal, Context)))),
                fail
              )),
        options_below(Sitemap, Root, Options, Below),
        listed(Inner, Walk, Below, URL, Modified)
    ;   Entry = page(URL, Modified)
    ).

% A private index may name a public one, which must not lead back inside.
options_below(Sitemap, Root, Options, [private_addresses(false)|Options]) :-
    url_part(host, Sitemap, Host),
    \+ url_part(host, Root, Host),
    public_host(Host),
    !.
options_below(_, _, Options, Options).
