:- module(trawl_cli_article, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../article', [article_read/3, page_article/2]).
:- use_module('../display/pieces', [each//3, emit/1, iso_time/2]).
:- use_module('../display/rows', [write_row/3]).
:- use_module('../dom', [dom_markdown/2]).
:- use_module('../html', [html_read/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_content/3]).
:- use_module('../warc', [warc_page/3]).
:- use_module(operands, [operand_input/4]).
:- use_module(report, [complain/1, or_report/1]).

/** <module> trawl article
*/

:- public command/4, run/3.

command(article, [some('SOURCE')],
        "Print the main text of pages, or of those in WARC files",
        [format([text, markdown, html, json, prolog]), base_url, fetching]).

run(article, Operands, Options) :-
    option_value(format, Options, Format),
    forall(call_nth(( member(Operand, Operands),
                      or_report(operand_article(Operand, Article, Options))
                    ), Count),
           show(Format, Count, Article)).

operand_article(Operand, Article, Options) :-
    operand_input(Operand, source_content, Input, Options),
    (   Input = archive(Source)
    ->  archived_article(Source, Options, Article)
    ;   Input = document(Content),
        article_read(Content, Article, Options),
        option_value(format, Options, Format),
        (   Article.text == "", \+ is_data(Format)
        ->  complain(trawl(no_article(Content.name))),
            fail
        ;   true
        )
    ).

archived_article(Source, Options, Article) :-
    warc_page(Source, Page, Options),
    Page.status == 200,
    page_article(Page, Article),
    Article.text \== "".

is_data(json).
is_data(prolog).

show(Format, Count, Article) :-
    (   is_data(Format)
    ->  write_row(Format, [], Article)
    ;   emit(( opening(Count, Format, Article), article(Format, Article) ))
    ).

opening(1, html, Article) -->
    !,
    [ '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>', xml(Article.title),
      '</title>\n'
    ].
opening(1, _, _) --> !.
opening(_, _, _) --> ['\n'].

article(text, Article) -->
    ( { Article.title == "" } -> [] ; [line(Article.title), '\n\n'] ),
    [Article.text, '\n'].
article(markdown, Article) -->
    { findall(element(Name, [], [Text]), heading(Article, Name, Text), Head),
      html_read(string(Article.content), Body, [fragment(div), cdata(string)]),
      dom_markdown([element(div, [], Head)|Body], Markdown)
    },
    [Markdown, '\n'].
article(html, Article) -->
    { findall(Name-Text, heading(Article, Name, Text), Head) },
    ['<article lang="', xml(Article.language), '">\n'],
    each(html_line, '', Head),
    [markup(Article.content), '\n</article>\n'].

html_line(Name-Text) --> [<, Name, >, xml(Text), '</', Name, '>\n'].

heading(Article, h1, Title) :-
    Title = Article.title,
    Title \== "".
heading(Article, p, Line) :-
    findall(Part, byline_part(Article, Part), Parts),
    Parts \== [],
    atomic_list_concat(Parts, ', ', Line).

byline_part(Article, Name) :-
    member(Author, Article.authors),
    Name = Author.name,
    Name \== ''.
byline_part(Article, Day) :-
    Article.published \== null,
    iso_time(Article.published, Time),
    sub_atom(Time, 0, 10, _, Day).


:- multifile prolog:message//1.

prolog:message(trawl(no_article(Name))) -->
    [ '~w: no article was found on this page'-[Name] ].
