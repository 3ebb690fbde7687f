:- module(trawl_cli_scrape, []).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../display/pages', [display_open/4, display_record/2]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../page', [page_read/3]).
:- use_module('../rules/call', [given_rule/3]).
:- use_module('../rules/login', [with_login/3]).
:- use_module('../rules/scraper',
              [new_scraper/3, page_records/3, explain_no_records/1]).
:- use_module('../source', [source_content/3, source_name/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module('../warc', [warc_page/3]).
:- use_module(operands,
              [operand_source/2, operand_input/4, load_rules_option/2]).
:- use_module(report, [report_failure/1, or_report/1]).

/** <module> trawl scrape
*/

:- public command/4, run/3.

command(scrape, [some('SOURCE')],
        "Run the rule scrape/2 on pages, or on those in WARC files",
        [ format([text, json, prolog, csv]), rules, base_url, crawl:explain,
          fetching
        ]).

run(scrape, Operands, Flags) :-
    load_rules_option(Flags, Given),
    (   given_rule(Given, scrape(_, _), Rules)
    ->  new_scraper(Rules, Given, Scraper)
    ;   throw(usage(trawl(nothing_to_scrape)))
    ),
    option_value(format, Given, Format),
    display_open(Format, [], "", Display),
    (   member(Operand, Operands),
        operand_source(Operand, Source),
        is_on_the_web(Source)
    ->  with_login(Given, Options,
                   scrape_all(Operands, Scraper, Display, Options))
    ;   scrape_all(Operands, Scraper, Display, Given)
    ),
    flush_output,
    explain_no_records(Scraper).

is_on_the_web(Source) :-
    atom(Source),
    url_part(origin, Source, _).

scrape_all(Operands, Scraper, Display, Options) :-
    forall(( member(Operand, Operands),
             or_report(operand_page(Operand, Name, Page, Options)),
             or_report(naming_source(Name,
                                     page_records(Scraper, Page, Records)))
           ),
           sig_atomic(maplist(display_record(Display), Records))).

operand_page(Operand, Name, Page, Options) :-
    operand_input(Operand, read_whole, Input, Options),
    (   Input = archive(Source)
    ->  warc_page(Source, Page, Options),
        page{url: Name, status: Status, error: Error} :< Page,
        \+ between(300, 399, Status),
        \+ url_part(target, Name, '/robots.txt'),
        ( Error == null -> true ; report_failure(Error) )
    ;   Input = document(Document),
        source_name(Document, Name),
        page_read(Document, Page, Options),
        page{url: URL, status: Status} :< Page,
        (   Status >= 400
        ->  report_failure(trawl(bad_status(URL, Status, '')))
        ;   true
        )
    ).

% Only a page keeps the status and the headers.
read_whole(Source, Document, Options) :-
    (   is_on_the_web(Source)
    ->  page_read(Source, Document, Options)
    ;   source_content(Source, Document, Options)
    ).

:- multifile prolog:message//1.

prolog:message(trawl(nothing_to_scrape)) -->
    [ 'nothing to collect: give --rules FILE, with the rule scrape/2' ].
