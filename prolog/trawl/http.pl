:- module(trawl_http,
          [ url_open/3,                 % +URL, -Stream, +Options
            url_fetch/4,                % +URLs, -URL, -Result, +Options
            url_download/3,             % +URL, +File, +Options
            client_open/2,              % -Client, +Options
            client_close/1,             % +Client
            client_save_cookies/2       % +Client, +File
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(http/client, [client_new/2, client_free/1]).
:- use_module(http/cookies, [jar_save/2, must_be_jar/1]).
:- use_module(http/document,
              [url_stream/4, open_response/2, accept_response/3]).
:- use_module(http/download, [download/3]).
:- use_module(http/request, [http_request/2]).
:- use_module(http/scheduler,
              [ scheduler_open/2, scheduler_close/1, scheduler_command/3,
                scheduler_run//3, scheduler_idle/1
              ]).
:- use_module(options, [refuse_options/3]).
:- use_module(secrets, [url_without_secret/2]).

/** <module> HTTP and HTTPS

A URL as a stream, many URLs in parallel, or a URL to a file. All three
verify certificates, speak HTTP/2, undo gzip and brotli, use proxies and
reuse connections. Ctrl-C and call_with_time_limit/2 end a transfer at once,
and any number of threads may fetch at the same time.

Credentials and custom headers go only to the origin that they were given
for. A redirect is followed only to http(s), and never from a public host to
a private address. A password in a URL appears in no result or message.
*/

:- takes_options(url_open/3, [request, reply]).
:- takes_options(url_fetch/4, [request, document, parallel]).
:- takes_options(url_download/3, [request, reply]).
:- takes_options(client_open/2, [request, document, parallel]).

%!  url_open(+URL:text, -Stream:stream, +Options:list) is det.
%
%   Stream reads the bytes of URL as they arrive, and no faster than they
%   are taken from it. The caller closes it. This stands in for http_open/3.
%
%   ```
%   ?- url_open('https://example.org/', In, [header(content_type, Type)]),
%      call_cleanup(read_string(In, _, Bytes), close(In)).
%   ```
%
%   Prolog holds back Ctrl-C and time limits during the first goal of
%   setup_call_cleanup/3; `timeout` still works there.
%
%   Options that tell about the reply:
%
%     - status_code(-Status)
%       With this, no status is an error.
%     - final_url(-URL)
%       Where the redirects led.
%     - header(+Name, -Value)
%       Value is an atom, '' if there is none; `content_length` is a number.
%     - headers(-List)
%       Each header as Name(Value).
%     - size(-Bytes)
%       Left unbound if the server does not say.
%
%   Options that shape the request:
%
%     - method(+Method)
%       `get`, `head`, `post`, `put`, `patch`, `delete` or `options`.
%     - post(+Data)
%       As http_post_data/3 takes it: form(Pairs), json(Dict), file(File),
%       string(Type, Text), bytes(Type, Bytes) and so on.
%     - range(+Range)
%       bytes(From, To), where To may be `end`.
%     - request_header(+Header)
%       Name=Value. May be repeated.
%     - authorization(+Login)
%       basic(User, Password) or bearer(Token). By default, what URL holds.
%     - user_agent(+Text)
%       By default `trawl/VERSION`.
%     - client(+Client)
%       Use the cookies, connections and options of Client. Without one,
%       cookies last for this call.
%     - cookie_file(+File)
%       Start with the cookies in this Netscape cookies.txt.
%     - cookies(+Bool)
%       If `false`, neither keep nor send cookies.
%
%   Options for the way there:
%
%     - proxy(+Proxy)
%       Host:Port, or a URL such as `socks5h://localhost:1080`. By default
%       `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` decide.
%     - proxy_authorization(+Login)
%       basic(User, Password).
%     - bypass_proxy(+Bool)
%     - cacert_file(+File)
%       Trust these certificates, instead of the system's.
%     - private_addresses(+Bool)
%       If `false`, not even URL itself may be on a private network.
%     - via(+Source)
%       URL came out of the document at the URL Source, so fetch it as if
%       Source had redirected to it. Credentials are those of Source.
%     - redirect(+Bool), max_redirect(+Count)
%       By default, up to 10 are followed.
%     - timeout(+Seconds)
%       How long the server may be silent; 30 by default. Time that the
%       caller spends between reads does not count.
%     - retries(+Count)
%       How often a GET or HEAD is tried again after a transient failure;
%       2 by default.
%     - max_retry_wait(+Seconds)
%       A longer Retry-After is not waited for; 10 by default.
%
%   @error permission_error(url, URL) for status 401, 403, 405 or 407, and
%          existence_error(url, URL) for any other but 2xx. The context is
%          context(_, status(Status, Phrase)).
%   @error transfer_error(Kind, Detail), also from a read, where Kind is
%          `unknown_host`, `no_connection`, `proxy`, `certificate`, `tls`,
%          `connection_lost`, `cut_short`, `encoding` or `protocol`.
%   @error timeout_error(read, silence(Seconds)), also from a read.
%   @error limit_error(max_redirect, Count)
%   @error permission_error(redirect, http, Target) if it is not http(s).
%   @error permission_error(connect, private_address, Address)
%   @error domain_error(http_url, URL)

url_open(URL, Stream, Options) :-
    refuse_options(url_open/3, [document, parallel], Options),
    url_stream(URL, Response, In, Options),
    setup_call_catcher_cleanup(
        true,
        once(( accept_response(URL, Response, Options),
               set_stream(In, file_name(Response.url)),
               Stream = In
             )),
        Ending,
        ( Ending == exit -> true ; close(In) )).

%!  url_fetch(+URLs:list(text), -URL:text, -Result:term, +Options:list)
%!      is nondet.
%
%   Fetch URLs in parallel, and answer once for each as it completes. A cut
%   ends the other transfers. URL is as it was given, less any password.
%
%   Result is failed(Error), with an error of url_open/3, or for any status
%   ok(response{url, status, headers, body}). There `url` is where the
%   redirects led, `headers` has Name-Value, as in
%   `content_type-'text/html'`, and `body` is a string of bytes. A response
%   is a source for any of trawl's readers.
%
%   ```
%   ?- url_fetch(['https://example.org/', 'https://example.org/none'],
%                URL, ok(Response), []),
%      get_dict(status, Response, 404).
%   ```
%
%   Options are the inputs of url_open/3, and:
%
%     - concurrency(+Count)
%       Transfers at once; 64 by default.
%     - host_concurrency(+Count)
%       The same for one host and port; 4 by default.
%     - max_size(+Bytes)
%       Of a body once it is unpacked; 256 MB by default.
%     - max_time(+Seconds)
%       For a document to arrive; 120 by default. Time that it waits for its
%       turn, or that the caller spends on an answer, does not count.

url_fetch(URLs, URL, Result, Options) :-
    must_be(list(text), URLs),
    refuse_options(url_fetch/4, [reply], Options),
    maplist(url_job, URLs, Jobs),
    setup_call_cleanup(scheduler_open(Idle, Options),
                       ( scheduler_command(submit(Jobs), Idle, Scheduler),
                         Jobs \== [],
                         answer(Scheduler, Answer)
                       ),
                       scheduler_close(Idle)),
    Answer = URL-Result.

url_job(URL, job(Shown, URL, [])) :-
    url_without_secret(URL, Safe),
    ( atom_string(Safe, URL) -> Shown = URL ; Shown = Safe ).

% The last answer leaves no choice point.
answer(Scheduler0, Answer) :-
    phrase(scheduler_run(inf, Scheduler0, Scheduler), Ended),
    maplist(opened, Ended, Answers),
    (   scheduler_idle(Scheduler)
    ->  member(Answer, Answers)
    ;   (   member(Answer, Answers)
        ;   answer(Scheduler, Answer)
        )
    ).

opened(URL-Step, URL-Result) :-
    (   Step = ok(Closed, _)
    ->  open_response(Closed, Response),
        Result = ok(Response)
    ;   Result = Step
    ).

%!  url_download(+URL:text, +File:text, +Options:list) is det.
%
%   Save URL as File, which appears or changes only when all of it has come.
%   Until then the bytes are in `File.part`. A download that was interrupted
%   goes on from there if the server still has the same version, and
%   otherwise starts again.
%
%   ```
%   ?- url_download('https://example.org/feeds/news.rss', 'news.rss', []).
%   ```
%
%   Options and errors are those of url_open/3, but a status that is no
%   success is always an error. There is no limit on size or time.

url_download(URL, File, Options) :-
    must_be(text, URL),
    must_be(text, File),
    refuse_options(url_download/3, [document, parallel], Options),
    atom_string(Path, File),
    download(URL, Path, Options).

%!  client_open(-Client:blob, +Options:list) is det.
%
%   Client keeps cookies and connections from call to call, for everything
%   that is given the option client(Client), in any thread. Options are the
%   defaults for those requests. cookie_file(File) is read once, now.
%
%   ```
%   ?- client_open(Client, [user_agent('me/1.0')]),
%      html_read('https://example.org/', DOM, [client(Client)]),
%      client_close(Client).
%   ```

client_open(Client, Options) :-
    refuse_options(client_open/2,
                   [reply, request:client, request:post, request:via], Options),
    http_request(Options, _),           % so that a bad option is an error here
    client_new(Client, Options).

%!  client_close(+Client:blob) is det.
%
%   Forget its cookies, and close its connections once they are idle.

client_close(Client) :-
    must_be_jar(Client),
    client_free(Client).

%!  client_save_cookies(+Client:blob, +File:text) is det.
%
%   Write its cookies as a Netscape cookies.txt, which only the owner can
%   read. Those that end with the session are written too.

client_save_cookies(Client, File) :-
    must_be(text, File),
    jar_save(Client, File).
