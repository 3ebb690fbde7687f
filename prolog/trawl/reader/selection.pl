:- module(trawl_reader_selection,
          [ selects_feeds/1,            % +Options
            select_feeds/3              % +Listings, -Selected, +Options
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url/parts', [url_without_scheme/2]).
:- use_module('../url/typed', [typed_source/2]).
:- use_module(address, [source_key/2]).
:- use_module(messages, []).

/** <module> Choosing feeds by the options feed(Text) and folder(Name)

A listing is a dict with a feed's `url`, `name` and `folders`, and perhaps its
`title`. A feed has a listing for each folder that it is in.
*/

%!  selects_feeds(+Options:list) is semidet.

selects_feeds(Options) :-
    member(Key, [feed, folder]),
    option_value(select:Key, Options, [_|_]),
    !.

%!  select_feeds(+Listings:list(dict), -Selected:list(dict),
%!               +Options:list) is det.
%
%   Selected are those that are any of the feeds and in any of the folders.
%
%   @error not_listed(Kind, Text) if Text fits none of Listings.

select_feeds(Listings, Selected, Options) :-
    maplist(tests(Listings, Options), [feed, folder], [Feeds, Folders]),
    include(passes_any(Feeds), Listings, Some),
    include(passes_any(Folders), Some, Selected).

tests(Listings, Options, Kind, Tests) :-
    option_value(select:Kind, Options, Texts),
    maplist(best_test(Kind, Listings), Texts, Tests).

best_test(Kind, Listings, Text, Test) :-
    (   test(Kind, Text, Test),
        member(Listing, Listings),
        passes(Test, Listing)
    ->  true
    ;   throw(error(not_listed(Kind, Text), _))
    ).

%   test(+Kind, +Text, -Test) is multi: the strictest first.

test(feed, Text, address(Address)) :-
    typed_source(Text, Source),
    source_key(Source, URL-_),
    url_without_scheme(URL, Address).
test(feed, Text, name(Name)) :-
    folded(Text, Name),
    Name \== ''.
test(feed, Text, part(Part)) :-
    folded(Text, Part),
    Part \== ''.
test(folder, Text, folder(Name)) :-
    folded(Text, Name).

passes(address(Address), Listing) :-
    url_without_userinfo(Listing.url, URL),
    url_without_scheme(URL, Address).
passes(name(Name), Listing) :-
    ( Listing.name == '' -> Key = title ; Key = name ),
    label([Key], Listing, Name).
passes(part(Part), Listing) :-
    label([name, title, url], Listing, Label),
    sub_atom(Label, _, _, _, Part).
passes(folder(Name), Listing) :-        % one folder, or a path such as a/b
    append([_, [First|Rest], _], Listing.folders),
    atomic_list_concat([First|Rest], /, Path),
    folded(Path, Name).

label(Keys, Listing, Label) :-
    member(Key, Keys),
    get_dict(Key, Listing, Text),
    folded(Text, Label).

passes_any([], _) :-
    !.
passes_any(Tests, Listing) :-
    member(Test, Tests),
    passes(Test, Listing),
    !.

folded(Text, Folded) :-
    normalize_space(atom(Line), Text),
    downcase_atom(Line, Folded).
