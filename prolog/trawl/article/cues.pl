:- module(trawl_article_cues,
          [ markup_lexicons/2,          % -Tags, -Attributes
            text_cues/3                 % +Table, +Text, -Cues
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../foreign', []).
:- use_module(markup, [markup/3, read_by/2]).
:- use_module(phrases, [phrases/3]).

/** <module> Find the patterns of markup.pl and phrases.pl

A cue is what a pattern suggests, such as `comments` or `byline`. A row of
either table is a cue and its patterns, with commas between them.

A pattern is whole words, in any case. Marks and spaces do not count, so
`read more` is found in "Read more:", `read-more` and `readMore`. Where
several start at one word, the longest is taken.

| `^word` | Only at the start of the text |
| `word$` | Only at its end |
| `word*` | Any word that begins so |
| `word~` | With all that is joined to it, as in `tag-social-media` |
*/

%!  markup_lexicons(-Tags:blob, -Attributes:list(pair)) is det.
%
%   Tags finds the cues in an element's name, and Attributes has a
%   Name-Lexicon for each attribute that may hold any.

markup_lexicons(Tags, Attributes) :-
    lexicon(tag, Tags),
    findall(Name-Lexicon, ( read_by(Name, Table), lexicon(Table, Lexicon) ),
            Attributes).

%!  text_cues(+Table:atom, +Text:text, -Cues:list(atom)) is det.

text_cues(Table, Text, Cues) :-
    lexicon(Table, Lexicon),
    find_cues_(Lexicon, Text, Cues).

%   C's copy of a table is made at first use, as no saved state can carry it.

:- dynamic compiled/2.
:- volatile compiled/2.

lexicon(Table, Lexicon) :-
    compiled(Table, Lexicon),
    !.
lexicon(Table, Lexicon) :-
    new_lexicon_(Lexicon),
    forall(pattern(Table, Pattern, Cue), add_pattern_(Lexicon, Pattern, Cue)),
    assertz(compiled(Table, Lexicon)).

pattern(Table, Pattern, Cue) :-
    ( markup(Table, Cue, Row) ; phrases(Table, Cue, Row) ),
    split_string(Row, ",", " \n", Patterns),
    member(Pattern, Patterns).
