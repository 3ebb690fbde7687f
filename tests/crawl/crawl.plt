:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(socket)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   What a crawl delivers, and what it asks for.

endless(Request, html(Text)) :-
    atom_concat(/, Name, Request.path),
    ( atom_number(Name, N) -> true ; N = 0 ),
    format(string(Text), "<a href=~d></a><a href=~d></a>", [2*N+1, 2*N+2]).

gate(Request, Reply) :-
    (   memberchk(cookie-[pass=yes], Request.headers)
    ->  Reply = html("<title>In</title>")
    ;   Reply = redirect('/gate')
    ).

header_at(Base, Target, Name, Value) :-
    server_requests(Base, Requests),
    member(Request, Requests),
    Request.target == Target,
    memberchk(Name-Value, Request.headers).

%   It listens, but starts no thread and never answers.

with_silent_server(Base, Goal) :-
    setup_call_cleanup(tcp_socket(Socket),
                       ( tcp_bind(Socket, '127.0.0.1':Port),
                         tcp_listen(Socket, 8),
                         format(atom(Base), 'http://127.0.0.1:~d', [Port]),
                         once(Goal)
                       ),
                       tcp_close_socket(Socket)).

threads(Count) :-
    aggregate_all(count, ( thread_property(Id, status(_)), \+ atom(Id) ),
                  Count).

:- begin_tests(pages).

test(keys,
     Got == [S, A, 200, 'text/html', 1, S, "É", [link(X, a, [me], "x")]]) :-
    with_server(['/'-call(anchors([a])),
                 '/a'-html("<title>É</title><a rel=me href=x#f>x</a>")],
                Base, pages(Base, [], Pages)),
    maplist(server_url(Base), [/, '/a', '/x#f'], [S, A, X]),
    Pages = [Seed, Page, Missing],
    assertion(_{from: '', depth: 0, error: null} :< Seed),
    assertion(_{status: 404, depth: 2, error: null} :< Missing),
    assertion(_{final_url: A, base: A} :< Page),
    Got = [Seed.url, Page.url, Page.status, Page.type, Page.depth, Page.from,
           Page.title, Page.links].

test(each_url_once, Targets == ['/', '/a', '/~b']) :-
    asked(['/'-call(anchors([a, 'a#x', './a', '%61', '~b', '%7Eb', /])),
           '/a'-call(anchors([/, '/~b']))], [], Targets).

test(query_in_the_encoding_of_the_page, Targets == ['/', '/?q=%FF']) :-
    asked(['/'-reply(200, ['Content-Type'-'text/html; charset=windows-1251'],
                     "<a href=?q=\xFF\>")], [], Targets).

test(links_include_those_seen, Count == 2) :-
    with_server(['/'-call(anchors([a])), '/a'-call(anchors([/, a]))], Base,
                pages(Base, [], [_, Page])),
    length(Page.links, Count).

test(what_is_followed, Targets == ['/', '/a', '/b', '/c', '/d']) :-
    asked(['/'-html("<meta http-equiv=refresh content='0; url=d'><a href=a></a>
                     <area href=b><iframe src=c></iframe><img src=i>
                     <link rel=next href=l><script src=s></script>")],
          [], Targets).

test(relative_base, Targets == ['/', '/a/b.html', '/shop/item']) :-
    asked(['/'-call(anchors(['a/b.html'])),
           '/a/b.html'-html("<base href=\"/shop/\"><a href=\"item\">")],
          [], Targets).

test(references_in_an_href, Targets == ['/', '/p?a=1&b=2&copy=3']) :-
    asked(['/'-html("<a href=\"/p?a=1&amp;b=2&copy=3\">")], [], Targets).

test(what_only_looks_like_markup, Targets == ['/', '/x']) :-
    asked(['/'-html("<!--><a href=\"/x\"><!-- <a href=/c> -->
                     <script>'<a href=/s>'</script>
                     <textarea><a href=/t></textarea>")], [], Targets).

test(url_is_sent_as_written, Targets == ['/', '/%7e/i.php?/t/7/&z=1&a']) :-
    asked(['/'-call(anchors(['/%7e/i.php?/t/7/&z=1&a']))], [], Targets).

test(urls_in_prose, Targets == ['/', '/x_(y)', '/z']) :-
    with_server([], Base,
                ( format(string(Text), "(see ~w/x_(y)), or ~w/z.",
                         [Base, Base]),
                  server_routes(Base, ['/'-text(Text)]),
                  pages(Base, [], _),
                  fetched(Base, Targets)
                )).

test(label_as_browsers_read_it,
     Title-Text == "國"-"<meta charset=gb2312><title>國") :-
    with_server(['/'-reply(200, ['Content-Type'-'text/html'],
                           "<meta charset=gb2312><title>\x87\\xF8\")],
                Base, pages(Base, [], [Page])),
    Title = Page.title,
    page_body(Page, Text).

test(dom_by_type, Names == [html, rss]) :-
    with_server(['/'-call(anchors([f])), '/f'-xml("<rss><link/></rss>")],
                Base, pages(Base, [], Pages)),
    maplist(page_dom, Pages, DOMs),
    findall(Name, member([element(Name, _, _)], DOMs), Names).

test(binary_body_is_not_read, Text == "") :-
    with_server(['/'-raw(["HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\c
                           Content-Length: 999999999\r\n\r\nPNG", stall])],
                Base, pages(Base, [timeout(5)], [Page])),
    assertion(_{status: 200, error: null} :< Page),
    page_body(Page, Text).

test(error_pages_lead_nowhere, Targets == [/]) :-
    asked(['/'-reply(404, ['Content-Type'-'text/html'], "<a href=x>")], [],
          Targets).

test(one_bad_page_ends_nothing, Failed-Count == ['/big', '/cut', '/mute']-5) :-
    length(Codes, 2000), maplist(=(0'x), Codes),
    with_server(['/'-call(anchors([cut, mute, big, fine])), '/cut'-raw([]),
                 '/mute'-stall, '/big'-text(Codes), '/fine'-html("")],
                Base,
                pages(Base, [timeout(1), retries(0), max_size(1000)], Pages)),
    length(Pages, Count),
    exclude([Page]>>get_dict(error, Page, null), Pages, Bad),
    page_targets(Bad, Failed).

test(nothing_listens, Status == 0) :-
    free_port(Port),
    format(atom(Base), 'http://127.0.0.1:~d', [Port]),
    pages(Base, [retries(0)], [Page]),
    assertion(error_says(Page, "could not connect")),
    Status = Page.status.

test(bad_seed, error(domain_error(http_url, 'ftp://a.test/'))) :-
    crawl('ftp://a.test/', _, []).

test(bad_option, error(_)) :-
    crawl('http://127.0.0.1:1/', _, [scope(site)]).

test(no_seeds, fail) :-
    crawl([], _, []).

test(max_pages, Count-Asked == 25-25) :-
    with_server(['/robots.txt'-status(404), _-call(endless)], Base,
                ( pages(Base, [max_pages(25)], Pages),
                  fetched(Base, Targets)
                )),
    length(Pages, Count),
    length(Targets, Asked).

% The caller dwells on a page from the middle, when the queue is long.
test(ahead_of_the_caller_but_bounded, true(between(1, 64, Ahead))) :-
    numlist(1, 400, Many),
    with_server(['/'-call(anchors(Many))], Base,
                ( call_nth(crawl(Base, _, []), 100),
                  eventually(( fetched(Base, Some), nth1(101, Some, _) )),
                  sleep(0.5),
                  fetched(Base, Targets)
                )),
    length(Targets, Asked),
    Ahead is Asked - 100.

test(a_cut_leaves_nothing, After == Before) :-
    free_port(Port),
    format(atom(Dead), 'http://127.0.0.1:~d', [Port]),
    with_silent_server(Silent,
      ( threads(Before),
        once(crawl([Silent, Dead], _, [retries(0)])),
        catch(call_with_time_limit(0.2, pages(Silent, [], _)),
              time_limit_exceeded, true),
        threads(After)
      )).

test(halt_with_a_crawl_open, Run == run(0, "", "")) :-
    with_server(['/'-call(anchors([a])), '/a'-stall], Base,
      ( format(atom(Goal), 'use_module(library(trawl)), crawl(~q, _, []), halt',
               [Base]),
        swipl(['-g', Goal], Run, [])
      )).

test(crawls_nest, Count == 4) :-
    with_server(['/'-call(anchors([a]))], Base,
                aggregate_all(count, ( crawl(Base, _, []), crawl(Base, _, []) ),
                              Count)).

:- end_tests(pages).

:- begin_tests(redirects).

test(one_page_for_the_chain) :-
    with_server(['/'-call(anchors([a])), '/a'-redirect(b),
                 '/b'-redirect(301, c), '/c'-html("")],
                Base, pages(Base, [max_depth(1)], [_, Page])),
    maplist(server_url(Base), ['/a', '/c'], [A, C]),
    assertion(_{url: A, final_url: C, depth: 1} :< Page).

test(do_not_dodge_the_policy,
     Titles-Abroad-Skips == ["C"]-[]-[robots, scope]) :-
    with_server([], T,
      ( server_url(T, '/x', Out),
        with_server(['/robots.txt'-text("User-agent: *\nDisallow: /no"),
                     '/'-call(anchors([a, b, out, in])), '/a'-redirect(c),
                     '/b'-redirect(c), '/c'-html("<title>C</title>"),
                     '/out'-redirect(Out), '/in'-redirect(no)], S,
                    ( pages(S, [], Pages, Skipped), fetched(S, Targets) )),
        server_targets(T, Abroad)
      )),
    assertion(Targets == ['/', '/a', '/b', '/c', '/in', '/out']),
    findall(Title, ( member(Page, Pages), Title = Page.title, Title \== "" ),
            Titles),
    pairs_values(Skipped, Reasons),
    msort(Reasons, Skips).

test(to_a_file, Skips == ['file:///etc/hostname'-scheme]) :-
    with_server(['/'-redirect('file:///etc/hostname')], Base,
                pages(Base, [], [Page], Skips)),
    assertion(Page.status == 302).

test(a_seed_brings_its_new_host, Targets == ['/home', '/more']) :-
    with_server(['/home'-call(anchors([more]))], T,
                ( server_url(T, '/home', Home),
                  with_server(['/'-redirect(301, Home)], S, pages(S, [], _)),
                  fetched(T, Targets)
                )).

test(a_loop_is_an_error) :-
    with_server(['/'-redirect(a), '/a'-redirect(/)], Base,
                pages(Base, [], [Page])),
    assertion(error_says(Page, "max_redirect")).

test(to_what_is_no_url, Status == 302) :-
    with_server([_-redirect('http://[')], Base, pages(Base, [], [Page])),
    assertion(error_says(Page, "redirects to 'http://[', which is not a")),
    Status = Page.status.

test(back_again_with_a_cookie, Title == "In") :-
    with_server(['/'-call(gate),
                 '/gate'-headers(['Set-Cookie'-'pass=yes'], redirect(/))],
                Base, pages(Base, [], [Page])),
    Title = Page.title.

test(secrets_stay_home, Pages-Leaks == 3-[]) :-
    with_server([], T,
      ( server_url(T, '/x', X),
        with_server(['/'-call(anchors([a, X]))], S,
          ( atom_concat('http://', Site, S),
            atom_concat('http://me:sesame@', Site, Seed),
            pages(Seed, [scope(any), request_header('X-Key'=k)], All),
            assertion(header_at(S, '/a', authorization, _)),
            assertion(header_at(S, '/a', x_key, k))
          )),
        findall(Name, ( member(Name, [authorization, x_key]),
                        header_at(T, _, Name, _)
                      ), Leaks)
      )),
    length(All, Pages),
    term_string(All, Text),
    assertion(\+ contains(Text, "sesame")).

% The server plays a proxy, so that a host can be public with no network.
test(a_public_host_cannot_lead_inside, Refused-Asked == 2-[]) :-
    with_server([], Inside,
      ( server_url(Inside, '/b', Secret),
        with_server(['/'-call(anchors([Inside, moved])),
                     '/moved'-redirect(Secret)], Proxy,
          ( pages('http://www.example.org/', [scope(any), proxy(Proxy)], Pages),
            server_targets(Proxy, Targets)
          ))
      )),
    include([Target]>>contains(Target, "127.0.0.1"), Targets, Asked),
    findall(Page, ( member(Page, Pages), Page.status =:= 0,
                    error_says(Page, "a private address")
                  ), Failed),
    length(Failed, Refused).

test(private_addresses_can_be_refused, Targets == []) :-
    with_server([], Base, ( pages(Base, [private_addresses(false)], [Page]),
                            server_targets(Base, Targets)
                          )),
    assertion(error_says(Page, "a private address")).

:- end_tests(redirects).
