:- module(trawl_http_download,
          [ download/3                  % +URL, +File, +Options
          ]).
:- use_module(library(error), [permission_error/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../bytes', [sync_stream/1]).
:- use_module('../foreign', []).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(archives, [with_archives/3]).
:- use_module(client, [client_options/2]).
:- use_module(document, [url_stream/4, accept_response/3]).
:- use_module(request, [stream_request/2]).
:- use_module(retry, [retry_wait/4]).
:- use_module(status, [status_error/3]).

/** <module> Downloads that resume

The bytes gather in FILE.part, which becomes FILE when it is whole. If the
server names the version that they belong to, FILE.part.version holds the
URL and that name, and a later try asks only for the rest.
*/

%!  download(+URL:text, +File:atom, +Options:list) is semidet.
%
%   See url_download/3.

download(URL, File, Given) :-
    client_options(Given, All),
    with_archives(All, Options, download_part(URL, File, Options)).

download_part(URL, File, Options) :-
    atom_concat(File, '.part', Part),
    atom_concat(Part, '.version', VersionFile),
    url_without_secret(URL, Name),
    (   exists_directory(File)
    ->  permission_error(overwrite, directory, File)
    ;   true
    ),
    setup_call_cleanup(
        open(Part, update, Out, [type(binary), lock(write), wait(false)]),
        (   fetch_part(download{url: URL, name: Name, part: Part, out: Out,
                                version_file: VersionFile}, 1, Options),
            sync_stream(Out),
            remove(VersionFile),
            rename_file(Part, File)
        ),
        finish(Out, Part, VersionFile)).

finish(Out, Part, VersionFile) :-
    ( exists_file(VersionFile) -> true ; remove(Part) ),
    close(Out, [force(true)]).

remove(File) :-
    ( exists_file(File) -> delete_file(File) ; true ).

fetch_part(Download, Tries, Options) :-
    open_body(Download, Response, In, Options),
    catch(call_cleanup(save(Download, Response, In, Options), close(In)),
          error(Formal, Context),
          retry(error(Formal, Context), Download, Tries, Options)).

% A fault in the body comes after the transfer's own retries are over.
retry(error(Formal, _), Download, Tries0, Options) :-
    stream_request(Options, Request),
    retry_wait(failed(Formal, 0, 0), Tries0, Request, back_off(Seconds)),
    !,
    sleep(Seconds),
    Tries is Tries0 + 1,
    fetch_part(Download, Tries, Options).
retry(Error, _, _, _) :-
    throw(Error).

%   open_body(+Download, -Response, -In, +Options)
%
%   In reads what is missing from the part, or else the whole.

open_body(Download, Response, In, Options) :-
    resumable(Download, Size, Version, Options),
    url_stream(Download.url, Response, In,
               [ range(bytes(Size, end)), request_header('If-Range'=Version)
               | Options
               ]),
    (   bad_resumption(Response, Size, Version)
    ->  close(In),
        fail
    ;   !
    ).
open_body(Download, Response, In, Options) :-
    remove(Download.version_file),
    append(Options, [request_header('Accept-Encoding'=identity)], AsStored),
    url_stream(Download.url, Response, In, AsStored).

resumable(Download, Size, Version, Options) :-
    \+ option_value(post, Options, _),
    \+ ( option_value(method, Options, Method), Method \== get ),
    \+ option_value(range, Options, _),
    exists_file(Download.version_file),
    read_file_to_string(Download.version_file, Text, [encoding(utf8)]),
    atomic_list_concat([Name, Version, ''], '\n', Text),
    Name == Download.name,
    seek(Download.out, 0, eof, Size),
    Size > 0.

bad_resumption(Response, _, _) :-
    Response.status =:= 416.
bad_resumption(Response, Size, Version) :-
    Response.status =:= 206,
    \+ continues(Response.headers, Size, Version).

% Not every server obeys If-Range, or sends the range that was asked for.
continues(Headers, Size, Version) :-
    \+ memberchk(content_encoding-_, Headers),
    \+ ( version(Headers, Other), Other \== Version ),
    content_range(Headers, Size, Last, Total),
    Last + 1 =:= Total.

content_range(Headers, First, Last, Total) :-
    memberchk(content_range-Range, Headers),
    split_string(Range, " -/", "", ["bytes", From, To, Of]),
    number_string(First, From),
    number_string(Last, To),
    number_string(Total, Of).

version(Headers, Tag) :-
    memberchk(etag-Tag, Headers),
    sub_atom(Tag, 0, _, _, '"'),        % a weak one is no promise about bytes
    !.
version(Headers, Date) :-
    memberchk(last_modified-Date, Headers).

save(Download, Response, In, Options) :-
    download{url: URL, part: Part, out: Out} :< Download,
    stream_property(Out, file_no(Descriptor)),
    (   status_error(URL, Response.status, Error)
    ->  throw(Error)
    ;   Response.status =:= 206,
        exists_file(Download.version_file)
    ->  true
    ;   restart(Download, Response)
    ),
    copy_bytes_(In, Descriptor, Part),
    check_size(Download, Response, Options),
    accept_response(URL, Response, Options).

% In this order, so that the version on file is never that of other bytes.
restart(Download, Response) :-
    download{name: Name, out: Out, version_file: VersionFile} :< Download,
    remove(VersionFile),
    seek(Out, 0, bof, _),
    set_end_of_stream(Out),
    (   response{status: 200, headers: Headers} :< Response,
        \+ memberchk(content_encoding-_, Headers),
        version(Headers, Version)
    ->  setup_call_cleanup(open(VersionFile, write, Text, [encoding(utf8)]),
                           format(Text, '~w~n~w~n', [Name, Version]),
                           close(Text))
    ;   true
    ).

check_size(Download, Response, Options) :-
    response{status: 206, headers: Headers} :< Response,
    \+ option_value(range, Options, _),
    size_file(Download.part, Size),
    \+ content_range(Headers, _, _, Size),
    !,
    throw(error(transfer_error(cut_short, "it is only part of the document"),
                source(Download.name))).
check_size(_, _, _).
