:- module(trawl_display_atom,
          [ atom_feed//2                % +Title, +Feeds
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(assoc), [list_to_assoc/2, get_assoc/3]).
:- use_module(library(lists),
              [append/3, clumped/2, list_to_set/2, max_list/2, member/2]).
:- use_module(library(sha), [hash_atom/2, sha_hash/3]).
:- use_module('../prose', [safe_html/3]).
:- use_module('../feed/values', [web_url/1]).
:- use_module('../version', [trawl_version/1]).
:- use_module(items, [public_name/2, tag_names/2, by_date/3]).
:- use_module(markup, [tag//2, element//3]).
:- use_module(pieces, [each//2, iso_time/2]).

/** <module> All items as one Atom feed

RFC 4287 wants an id, a date and an author for every entry, so an item that
lacks one borrows from its feed. The URL of a feed may hold a secret, and
appears only inside a hash.
*/

%!  atom_feed(+Title:text, +Feeds:list(dict))// is det.

atom_feed(Title, Feeds) -->
    { by_date(newest, Feeds, Entries),
      id_counts(Entries, Counts),
      last_change(Entries, Updated),
      hashed_id([Title], Id),
      trawl_version(Version)
    },
    ['<?xml version="1.0" encoding="utf-8"?>\n'],
    element(feed, [xmlns='http://www.w3.org/2005/Atom'],
            ( ['\n'],
              text(title, Title),
              text(id, Id),
              date(updated, Updated),
              element(generator, [version=Version], [trawl]),
              each(entry(Counts, Updated), Entries)
            )).

entry(Counts, LastChange, entry(_, Feed, Item)) -->
    { item{title: Title, link: Link, published: Published,
           enclosures: Enclosures, image: Image, comments: Comments} :< Item,
      entry_id(Counts, Feed, Item, Id),
      entry_updated(Feed, Item, LastChange, Updated),
      entry_authors(Feed, Item, Authors),
      entry_categories(Item, Categories)
    },
    ['<entry>\n'],
    text(title, Title),
    text(id, Id),
    link(Link),
    date(published, Published),
    date(updated, Updated),
    each(author, Authors),
    each(category, Categories),
    each(enclosure, Enclosures),
    comments(Comments),
    image(Image),
    body(Item),
    source(Feed),
    ['</entry>\n'].

text(Name, Text) --> [<, Name, >, xml(Text), '</', Name, '>\n'].

date(_, null) --> !.
date(Name, Seconds) --> { iso_time(Seconds, Text) }, text(Name, Text).

link(URL) --> ( { web_url(URL) } -> tag(link, [href=URL]) ; [] ).

author(Author) -->
    { author{name: Name, email: Email, url: URL} :< Author,
      once(( member(Known, [Name, Email, URL]), Known \== '' ; Known = '' ))
    },
    ['<author>\n'],
    text(name, Known),
    ( { Email == '' } -> [] ; text(email, Email) ),
    ( { web_url(URL) } -> text(uri, URL) ; [] ),
    ['</author>\n'].

category(Term) --> tag(category, [term=Term]).

enclosure(Enclosure) -->
    (   { enclosure{url: URL, type: Type, length: Length} :< Enclosure,
          web_url(URL)
        }
    ->  tag(link, [rel=enclosure, href=URL, type=Type, length=Length])
    ;   []
    ).

comments(URL) -->
    (   { web_url(URL) }
    ->  tag(link, [rel=replies, type='text/html', href=URL])
    ;   []
    ).

image(URL) -->
    (   { web_url(URL) }
    ->  tag(thumbnail, [xmlns='http://search.yahoo.com/mrss/', url=URL])
    ;   []
    ).

% An entry must have a link or content.
body(Item) -->
    { item{summary: Summary, content: Content, link: Link} :< Item },
    ( { Summary == "" } -> [] ; html(summary, Summary) ),
    (   { Content \== "" }
    ->  html(content, Content)
    ;   { web_url(Link) }
    ->  []
    ;   html(content, Summary)
    ).

html(Name, HTML) -->
    { safe_html(HTML, '', Safe) },
    element(Name, [type=html], [xml(Safe)]).

source(Feed) -->
    { public_name(Feed, Title), Link = Feed.get(link, '') },
    ['<source>\n'], text(title, Title), link(Link), ['</source>\n'].

entry_authors(Feed, Item, Authors) :-
    (   member(Authors, [Item.authors, Feed.get(authors, [])]),
        Authors \== []
    ->  true
    ;   public_name(Feed, Title),
        Authors = [author{name: Title, email: '', url: ''}]
    ).

entry_categories(Item, Categories) :-
    tag_names(Item, Tags),
    append(Item.categories, Tags, Terms),
    list_to_set(Terms, Categories).

entry_updated(Feed, Item, LastChange, Updated) :-
    member(Updated, [ Item.updated, Item.published, Feed.get(updated, null),
                      LastChange
                    ]),
    number(Updated),
    !.

last_change(Entries, Updated) :-
    findall(Time,
            ( member(entry(_, Feed, Item), Entries),
              entry_updated(Feed, Item, null, Time)
            ),
            Times),
    (   max_list(Times, Latest)
    ->  Updated = Latest
    ;   get_time(Updated)
    ).

%   An id such as `42` means something only within its feed, and readers
%   would drop all but one of the items that share an id.

entry_id(Counts, Feed, Item, Id) :-
    item{id: Own, link: Link} :< Item,
    URL = Feed.get(url, ''),
    (   is_iri(Own),
        get_assoc(anywhere(Own), Counts, 1)
    ->  Id = Own
    ;   Own \== '',
        get_assoc(in(URL, Own), Counts, 1)
    ->  hashed_id([URL, Own], Id)
    ;   marks(Item, Marks),
        hashed_id([URL, Own, Link|Marks], Id)
    ).

marks(Item, Marks) :-
    (   Item.title == ""
    ->  maplist(get_dict(url), Item.enclosures, URLs),
        Marks = [Item.summary, Item.content|URLs]
    ;   Marks = [Item.title]
    ).

id_counts(Entries, Counts) :-
    findall(Use,
            ( member(entry(_, Feed, Item), Entries),
              id_use(Feed, Item, Use)
            ),
            Uses),
    msort(Uses, Sorted),
    clumped(Sorted, Pairs),
    list_to_assoc(Pairs, Counts).

id_use(_, Item, anywhere(Id)) :-
    Id = Item.id.
id_use(Feed, Item, in(URL, Id)) :-
    URL = Feed.get(url, ''),
    Id = Item.id.

is_iri(Id) :-
    member(Scheme, ['https://', 'http://', 'tag:', 'urn:']),
    sub_atom(Id, 0, _, _, Scheme),
    !,
    split_string(Id, " <>\"", "", [_]).

hashed_id(Parts, Id) :-
    atomic_list_concat(Parts, '\n', Text),
    sha_hash(Text, Hash, [algorithm(sha1), encoding(utf8)]),
    hash_atom(Hash, Hex),
    atom_concat('urn:trawl:', Hex, Id).
