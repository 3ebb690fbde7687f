:- module(trawl_http_messages, []).
:- use_module('../messages', []).

/** <module> What trawl says about transfers
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(error(Formal, Context)) -->
    { subsumes_term(context(url_open/3, status(_, _)), Context),
      Context = context(_, status(Status, Phrase)),
      arg(2, Formal, URL)
    },
    prolog:message_location(source(URL)),
    [ 'the server answered ~d'-[Status] ],
    ( { Phrase == '' } -> [] ; [ ' ~w'-[Phrase] ] ).
prolog:message(error(permission_error(redirect, http, Target), Context)) -->
    { subsumes_term(source(_), Context) },
    prolog:message_location(Context),
    [ 'it redirects to ~q, which is not a valid http or https URL'-[Target] ].

prolog:error_message(transfer_error(Kind, Detail)) -->
    { transfer_error(Kind, Text) },
    [ '~s (~w)'-[Text, Detail] ].
prolog:error_message(timeout_error(read, Silence)) -->
    { subsumes_term(silence(_), Silence),
      Silence = silence(Seconds)
    },
    [ 'timed out: the server sent nothing for ~w s (timeout)'-[Seconds] ].
prolog:error_message(permission_error(connect, private_address, Address)) -->
    [ 'refused to connect to ~w, a private address'-[Address] ].
prolog:error_message(domain_error(http_url, _)) -->
    [ 'not a valid http or https URL' ].
prolog:error_message(resource_error(max_files)) -->
    [ 'this process has too many open files to make a connection (ulimit -n)' ].
prolog:error_message(bad_cookie_line(Number)) -->
    [ 'line ~d is not a cookie of a Netscape cookies.txt, which has a domain, \c
       TRUE or FALSE, a path, TRUE or FALSE, an expiry time, a name and a \c
       value'-[Number] ].
prolog:error_message(domain_error(header_name, Name)) -->
    [ '~q cannot be the name of a header'-[Name] ].
prolog:error_message(line_break_in_header(Name)) -->
    [ 'the value of the header ~w has a line break or NUL in it'-[Name] ].

transfer_error(unknown_host,    "its host was not found").
transfer_error(no_connection,   "could not connect").
transfer_error(proxy,           "the proxy failed").
transfer_error(certificate,     "its certificate could not be verified").
transfer_error(tls,             "no secure connection could be made").
transfer_error(connection_lost, "the connection was lost").
transfer_error(cut_short,       "the reply was cut short").
transfer_error(encoding,        "the reply could not be unpacked").
transfer_error(protocol,        "the HTTP exchange failed").
transfer_error(not_archived,    "it is not in the archive").
transfer_error(part_archived,   "the archive has only the start of it").
transfer_error(archive_damaged, "its record in the archive is damaged").
