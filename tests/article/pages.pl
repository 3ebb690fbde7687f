:- module(article_pages,
          [ prose/2,                    % +Number, -Sentence
            story/1,                    % -HTML
            story_text/1,               % -Text
            quay_page/3,                % +Head, +Main, -HTML
            read_page/3                 % +Head, +Main, -Article
          ]).
:- use_module(library(trawl)).

prose(1, "The harbour ferry ran again on Monday, after a winter in dry dock, \c
          and its first passengers were a school class and two dogs.").
prose(2, "Its owners say that the new engine uses half as much fuel, although \c
          the crossing still takes the same eleven minutes as before.").
prose(3, "A second boat is promised for the summer, when the queue for the \c
          island has been known to reach all the way to the fish market.").

story(HTML) :-
    findall(Paragraph,
            ( prose(_, Text), format(string(Paragraph), "<p>~s</p>", [Text]) ),
            Paragraphs),
    atomics_to_string(Paragraphs, HTML).

story_text(Text) :-
    findall(Line, prose(_, Line), Lines),
    atomic_list_concat(Lines, '\n', Atom),
    atom_string(Atom, Text).

%   Main between a menu and a footer. STORY stands for the story.

quay_page(Head, Main, HTML) :-
    story(Story),
    atomic_list_concat(Parts, 'STORY', Main),
    atomic_list_concat(Parts, Story, Filled),
    atomics_to_string(
        [ "<!DOCTYPE html>", Head, "<body>",
          "<div><a href=/>Quay News</a></div><ul><li><a href=/town>Town</a>\c
           <li><a href=/sea>Sea</a><li><a href=/sport>Sport</a></ul>",
          Filled,
          "<footer>Quay News is written by volunteers, and printed on Fridays \c
           in the old net loft. Letters are welcome.</footer>"
        ], HTML).

read_page(Head, Main, Article) :-
    quay_page(Head, Main, HTML),
    article_read(string(HTML), Article,
                 [base_url('https://quay.test/town/ferry')]).
