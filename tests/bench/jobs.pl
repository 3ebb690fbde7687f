/*  Reads the sources once, in a new process, and prints the seconds that took
    and the work that was done. Loading and counting are not timed.

        swipl -p library=prolog jobs.pl -- JOB SOURCE...
*/
:- use_module(library(aggregate)).
:- use_module(library(main)).
:- use_module(library(sgml)).
:- use_module(library(trawl)).
:- initialization(main, main).

main([readable|Files]) :-
    !,
    forall(( member(File, Files),
             catch(job(load_html, File, _), error(_, _), fail)
           ),
           writeln(File)).
main([Job|Sources]) :-
    dtd(html5, _),
    aggregate_all(sum(Seconds)-sum(Work),
                  ( member(Source, Sources),
                    timed(Job, Source, Seconds, Work)
                  ),
                  AllSeconds-AllWork),
    format("~6f ~d~n", [AllSeconds, AllWork]).

timed(Job, Source, Seconds, Work) :-
    get_time(Start),
    job(Job, Source, Result),
    get_time(End),
    Seconds is End - Start,
    work(Result, Work).

job(xml_read, File, elements(DOM)) :-
    xml_read(File, DOM, []).
job(load_xml, File, elements(DOM)) :-
    load_xml(File, DOM, []).
job(xml_element, URL, count(Count)) :-
    aggregate_all(count, xml_element(URL, item, _, []), Count).
job(warc_record, File, count(Count)) :-
    aggregate_all(count, warc_record(File, _, []), Count).
job(titles, File, items(Feed)) :-
    feed_read(File, Feed, [fields([title])]).
job(feed_read, File, items(Feed)) :-
    feed_read(File, Feed, []).
job(html_read, File, anchors(DOM)) :-
    html_read(File, DOM, [warnings(_)]).
job(html_strings, File, anchors(DOM)) :-
    html_read(File, DOM, [cdata(string), attribute_value(string)]).
job(dom_text, File, anchors(DOM)) :-
    html_read(File, DOM, [warnings(_)]),
    dom_text(DOM, _).
job(selectors, File, count(Count)) :-
    html_read(File, DOM, [warnings(_)]),
    aggregate_all(count,
                  ( member(Selector, [ "div p a", "h1", "ul > li.active",
                                       "meta[property]", "img[src]"
                                     ]),
                    dom_select(DOM, Selector, _)
                  ),
                  Count).
job(article_read, File, count(1)) :-
    article_read(File, _, [base_url('http://site.test/'), warnings(_)]).
job(article_text, File, count(Length)) :-
    article_read(File, Article, [base_url('http://site.test/')]),
    get_dict(text, Article, Text),
    string_length(Text, Length).
job(load_html, File, anchors(DOM)) :-
    load_html(File, DOM, [syntax_errors(quiet), max_errors(-1)]).
job(html_links, File, links(Links)) :-
    html_links(File, Links, [base_url('http://site.test/'), warnings(_)]).
job(xpath_links, File, count(Count)) :-
    job(load_html, File, anchors(DOM)),
    work(anchors(DOM), Count).

work(count(Count), Count).
work(elements(DOM), Count) :-
    aggregate_all(count, xpath(DOM, //(*), _), Count).
work(anchors(DOM), Count) :-
    aggregate_all(count, xpath(DOM, //a(@href), _), Count).
work(links(Links), Count) :-
    aggregate_all(count, member(link(_, a, _, _), Links), Count).
work(items(Feed), Count) :-
    get_dict(items, Feed, Items),
    length(Items, Count).
