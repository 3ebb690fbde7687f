:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages)).
:- use_module(support(bulk)).
:- use_module(support(paths)).
:- use_module(support(servers)).

%   job(?Name, ?Parts): job/3 makes a term that is larger than that text.

job(xml,        ["<a xmlns='u'>", 4000*"<b c='é~d'>ж<?p?><d/></b>", "</a>"]).
job(deep_xml,   [2000*"<a b='~d' c='' d=''>text<e/>", 2000*"</a>"]).
job(large_xml,  ["<a>", 16_000*"<b c='a value of some length'>~d and as \c
                                much text again</b>", "</a>"]).
job(repair,     ["<a>", 4000*"<b c=~d>&<d/></b>"]).
job(elements,   ["<a><b>", 6000*"<c d='~d'/>", "</b></a>"]).
job(html,       [4000*"<p id=é~d>ж<b>~d</b>"]).
job(links,      [4000*"<a href=/~d rel='a b~d'>ж</a>"]).
job(text_links, [10_000*"http://a.test/~d "]).
job(feed,       ["<rss><channel>", 500*"<item><title>ж~d</title><description>\c
                  &lt;p>é</description><link>/~d</link></item>",
                 "</channel></rss>"]).
job(json_feed,  ["{\"version\":\"https://jsonfeed.org/version/1\",\"items\":[",
                 300*"{\"id\":\"~d\",\"content_text\":\"ж\"},", "{}]}"]).
job(body,       [50_000*"0123456789"]).
job(crawl,      [1500*"<a href=http://a.test/~d>ж</a>"]).

job(xml, File-_, DOM) :-
    xml_read(File, DOM, [dialect(xmlns), cdata(string)]).
job(deep_xml, File-_, DOM) :-
    xml_read(File, DOM, []).
job(large_xml, File-_, DOM) :-
    xml_read(File, DOM, [cdata(string), attribute_value(string)]).
job(repair, File-_, DOM) :-
    xml_read(File, DOM, [recover(true), warnings(_)]).
job(elements, _-URL, Element) :-
    once(xml_element(URL, b, Element, [])).
job(html, File-_, DOM) :-
    html_read(File, DOM, []).
job(links, File-_, Links) :-
    html_links(File, Links, []).
job(text_links, File-_, URLs) :-
    read_file_to_string(File, Text, []),
    text_links(Text, URLs).
job(feed, _-URL, Feed) :-
    feed_read(URL, Feed, []).
job(json_feed, File-_, Feed) :-
    feed_read(File, Feed, []).
job(body, _-URL, Result) :-
    url_fetch([URL], _, Result, []).
job(crawl, _-URL, Links) :-
    once(crawl(URL, Page, [robots(false)])),
    (   get_dict(error, Page, Error), Error \== null
    ->  throw(Error)
    ;   get_dict(links, Page, Links)
    ).

with_sources(Parts, File-URL, Goal) :-
    bulk_text(Parts, Text),
    with_folder(Folder,
                ( directory_file_path(Folder, document, File),
                  write_file(File, Text),
                  with_server([_-html(Text)], URL, Goal)
                )).

%   Endings has the end of the job under each stack limit, until one is enough.

endings(Limit, Name, Sources, Hash, [Ending|Endings]) :-
    thread_create(( job(Name, Sources, Result), variant_sha1(Result, Hash) ),
                  Thread, [stack_limit(Limit)]),
    thread_join(Thread, Status),
    (   Status = exception(error(resource_error(_), _))
    ->  Ending = overflow,
        Larger is Limit * 5 // 4,
        endings(Larger, Name, Sources, Hash, Endings)
    ;   Ending = Status,
        Endings = []
    ).

open_files(Files) :-
    findall(File, stream_property(_, file_name(File)), Files).

:- begin_tests(overflow).

test(an_exception_or_the_whole_term,
     [forall(job(Name, Parts)), Name-Kinds == Name-[overflow, true]]) :-
    open_files(Before),
    with_sources(Parts, Sources,
                 ( job(Name, Sources, Result),
                   variant_sha1(Result, Hash),
                   endings(120_000, Name, Sources, Hash, Endings)
                 )),
    sort(Endings, Kinds),
    assertion(open_files(Before)).

test(the_message_names_the_source,
     Text == "<string>: it does not fit on Prolog's stacks (stack_limit)") :-
    bulk_text([100_000*"<br>"], Page),
    thread_create(html_read(string(Page), _, []), Thread,
                  [stack_limit(1_000_000)]),
    thread_join(Thread, exception(Error)),
    message_text(Error, Text).

:- end_tests(overflow).
