/*  The flags that every command that fetches has.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   A command, and a document for it that says "мир" in KOI8-R but claims to
%   be in Latin-1.

command([read], Feed) :- feed(Feed).
command([new], Feed) :- feed(Feed).
command([add], Feed) :- feed(Feed).
command([links, '--format', csv], Page) :- page(Page).
command([tree], Page) :- page(Page).
command([article, '--format', json], Page) :- page(Page).
command([crawl, '--scope', any], Page) :- page(Page).
command([scrape, '--rules', Rules], Page) :-
    project_file('tests/cli/titles.pl', Rules),
    page(Page).

feed(reply(200, ['Content-Type'-'text/xml; charset=iso-8859-1'],
           "<rss><channel><title>\xCD\\xC9\\xD2\</title>
            <item><title>A</title></item></channel></rss>")).

page(reply(200, ['Content-Type'-'text/html; charset=iso-8859-1'],
           "<title>\xCD\\xC9\\xD2\</title><a href=#>\xCD\\xC9\\xD2\</a>")).

%   Run trawl in a new folder that has Files, a list of Name-Text. Output is
%   what it printed, and then the list of feeds that it left.

succeeds(Arguments, Files, Output) :-
    with_folder(Folder,
                ( forall(member(Name-Text, Files),
                         ( directory_file_path(Folder, Name, File),
                           write_file(File, Text)
                         )),
                  trawl(Arguments, run(Status, Said, Errors), [cwd(Folder)]),
                  list_text(Folder, List)
                )),
    assertion(Status-Errors = 0-_),
    string_concat(Said, List, Output).

list_text(Folder, Text) :-
    directory_file_path(Folder, 'feeds.txt', File),
    (   exists_file(File)
    ->  read_file_to_string(File, Text, [encoding(utf8)])
    ;   Text = ""
    ).

%   The values of a header in each request for Path.

sent(Base, Path, Name, Values) :-
    server_requests(Base, Requests),
    findall(Own,
            ( member(Request, Requests),
              request{path: Path, headers: Headers} :< Request,
              findall(Value, member(Name-Value, Headers), Own)
            ),
            Values).

%   Home redirects from /a to /b, and from there to /c of another host.

redirected(Command, Document, Flags, Files, Name, [A, B, C]) :-
    with_server(['/c'-Document], Away,
      ( server_url(Away, '/c', Target),
        with_server(['/a'-redirect('/b'), '/b'-redirect(Target)], Home,
          ( server_url(Home, '/a', URL),
            append(Command, [URL|Flags], Arguments),
            succeeds(Arguments, Files, _),
            sent(Home, '/a', Name, A),
            sent(Home, '/b', Name, B),
            sent(Away, '/c', Name, C)
          ))
      ),
      [address('127.0.0.2')]).

:- begin_tests(fetching_flags).

test(header, [ forall(command(Command, Document)),
               Sent == [[['1', '2']], [['1', '2']], [[]]]
             ]) :-
    redirected(Command, Document,
               ['--header', 'X-Key: 1', '--header', 'X-Key: 2'], [], x_key,
               Sent).

test(header_and_a_link_elsewhere,
     [forall(member(Command, [[add], [crawl, '--scope', any]])), Sent == [[]]]
    ) :-
    feed(Feed),
    with_server(['/feed'-Feed], Away,
      ( format(string(Page),
               "<link rel=alternate type=application/rss+xml href=~w/feed>
                <a href=~w/feed>Feed</a>", [Away, Away]),
        with_server(['/'-html(Page)], Home,
          ( append(Command, [Home, '--header', 'X-Key: 1'], Arguments),
            succeeds(Arguments, [], _),
            sent(Away, '/feed', x_key, Sent)
          ))
      )).

test(cookies, [ forall(command(Command, Document)),
                Sent == [[[[id='1']]], [[[id='1']]], [[[other='2']]]]
              ]) :-
    Jar = "# Netscape HTTP Cookie File\n\c
           127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t1\n\c
           127.0.0.1\tFALSE\t/\tFALSE\t1\texpired\t3\n\c
           127.0.0.2\tFALSE\t/\tFALSE\t0\tother\t2\n",
    redirected(Command, Document, ['--cookies', jar], [jar-Jar], cookie, Sent).

test(cookie_file_is_only_read, After == Jar) :-
    Jar = "127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t1\n",
    with_server(['/'-headers(['Set-Cookie'-'id=2'], html(""))], Base,
      with_folder(Folder,
        ( directory_file_path(Folder, jar, File),
          write_file(File, Jar),
          trawl([tree, Base, '--cookies', File], run(0, _, "")),
          read_file_to_string(File, After, [])
        ))).

test(no_cookie_file) :-
    trawl([read, 'a.xml', '--cookies', '/no/such'], run(2, "", Errors)),
    contains(Errors, "/no/such").

test(encoding, forall(command(Command, Document))) :-
    with_server(['/'-Document], Base,
                ( append(Command, [Base, '--encoding', 'koi8-r'], Arguments),
                  succeeds(Arguments, [], Output)
                )),
    assertion(contains(Output, "мир")).

test(encoding_of_an_imported_list) :-
    with_server(['/'-reply(200, [], "<opml><outline text='\xCD\\xC9\\xD2\'
                                     xmlUrl='http://a.test/'/></opml>")], Base,
                succeeds([import, Base, '--encoding', 'koi8-r'], [], Output)),
    assertion(contains(Output, "мир")).

test(encoding_is_not_that_of_the_list) :-
    succeeds([read, '--encoding', 'koi8-r'],
             [ 'feeds.txt'-"é.xml\n",
               'é.xml'-"<rss><channel><title>Found</title></channel></rss>"
             ],
             Output),
    contains(Output, "Found").

test(unknown_encoding, forall(command(Command, _))) :-
    append(Command, ['a.xml', '--encoding', klingon], Arguments),
    trawl(Arguments, run(2, "", Errors)),
    contains(Errors, "--encoding").

:- end_tests(fetching_flags).
