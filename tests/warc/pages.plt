:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(servers)).
:- use_module(archives).

pages(Records, Keys, Rows, Options) :-
    once(packed(by_record, Records, Bytes)),
    with_archive(Bytes, File, rows(File, Keys, Rows, Options)).

rows(Source, Keys, Rows, Options) :-
    findall(Row, ( warc_page(Source, Page, Options),
                   maplist(value(Page), Keys, Row)
                 ),
            Rows).

value(Page, fault, Fault) :-
    !,
    ( Page.error = error(Fault, _) -> true ; Fault = none ).
value(Page, Key, Page.Key).

page(Lines, Body, Record) :-
    response_bytes('http://a.test/x/', ['200 OK'|Lines], Body, Record).

chunked(Bytes, Chunked) :-
    sub_string(Bytes, 0, 2, Left, Start),
    sub_string(Bytes, 2, _, 0, Rest),
    format(string(Chunked), "2;a=b\r\n~s\r\n~16R\r\n~s\r\n0\r\nA: b\r\n\r\n",
           [Start, Left, Rest]).

revisit(Body, Record) :-
    sha1_label(Body, Digest),
    record_bytes(revisit, ['Target-URI'-'http://b.test/',
                           'Payload-Digest'-Digest],
                 "HTTP/1.1 404 Gone\r\nContent-Type: text/plain\r\n\r\n",
                 Record).

:- begin_tests(warc_pages).

test(as_a_crawl_has_it, Row == [ 'http://a.test/x/', 200, 'text/html', "Ж",
                                 [link('http://a.test/x/b', a, [], "B")], none
                               ]) :-
    page(['Content-Type: text/html; charset=koi8-r'],
         "<title>\xF6\</title><a href=b>B</a>", Record),
    pages([Record], [url, status, type, title, links, fault], [Row], []).

test(payloads, [forall(payload(Lines, Bytes)), Row == ["hello", none]]) :-
    page(Lines, Bytes, Record),
    pages([Record], [body, fault], [Row], []).

payload(['Transfer-Encoding: chunked'], Bytes) :-
    chunked("hello", Bytes).
payload(['Transfer-Encoding: chunked'], "hello").
payload(['Content-Encoding: gzip'], Bytes) :-
    gzip_bytes("hello", Bytes).
payload(['transfer-encoding: Chunked', 'Content-Encoding: gzip'], Bytes) :-
    gzip_bytes("hello", Packed),
    chunked(Packed, Bytes).
payload(['X-Crawler-Content-Encoding: gzip',
         'X-Crawler-Transfer-Encoding: chunked'], "hello").

test(faults_fail_only_the_page,
     true(subsumes_term([ ["hel", transfer_error(part_archived, _)],
                          ["", transfer_error(encoding, _)],
                          ["", limit_error(max_size, 5)],
                          ["", transfer_error(archive_damaged, _)],
                          ["hello", none]
                        ], Rows))) :-
    page(['Transfer-Encoding: chunked'], "5\r\nhel", Short),
    page(['Content-Encoding: gzip'], "hello", Wrong),
    page([], "hello!", Large),
    record_bytes(response, ['Target-URI'-'http://a.test/'], "junk", Junk),
    page([], "hello", Fine),
    pages([Short, Wrong, Large, Junk, Fine], [body, fault], Rows,
          [max_size(5)]).

test(only_what_the_web_answered, Rows == [['http://a.test/', 200, "R"]]) :-
    record_bytes(request, ['Target-URI'-'http://a.test/'], "GET /", Request),
    record_bytes(response, ['Target-URI'-'dns:a.test'], "a.test IN A", Name),
    record_bytes(resource, ['Target-URI'-'metadata://log'], "log", Log),
    record_bytes(resource, ['Target-URI'-'<http://a.test>'], "<title>R", Kept),
    pages([Request, Name, Log, Kept], [url, status, title], Rows, []).

test(redirect, Rows == [[301, [link('http://a.test/b', a, [], "")]]]) :-
    response_bytes('http://a.test/a', ['301 Moved', 'Location: b'],
                   "<a href=c>", Record),
    pages([Record], [status, links], Rows, []).

test(revisit, Row == ['http://b.test/', 404, 'text/plain', "hello"]) :-
    page([], "hello", Original),
    revisit("hello", Revisit),
    pages([Original, Revisit], [url, status, type, body], [_, Row], []).

test(revisit_of_another_file,
     Alone-Helped == [["", no_original]]-[["hello", none]]) :-
    page([], "hello", Original),
    revisit("hello", Revisit),
    pages([Revisit], [body, fault], Alone, []),
    with_archive(Original, File,
                 rows(bytes(Revisit), [body, fault], Helped,
                      [originals(File)])).

test(damage_comes_in_its_turn,
     true(Bodies-Ending = ["hello", "hello"]-warc_error(no_record, _))) :-
    page([], "hello", Original),
    revisit("hello", Revisit),
    once(packed(plain, [Original, Revisit, "junk"], Bytes)),
    with_archive(Bytes, File,
                 answers_until(Body, ( warc_page(File, Page, []),
                                       get_dict(body, Page, Body)
                                     ),
                               Bodies, Ending)).

:- end_tests(warc_pages).
