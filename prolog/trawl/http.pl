:- module(trawl_http,
          [ url_open/3,                 % +URL, -Stream, +Options
            url_fetch/4,                % +URLs, -URL, -Result, +Options
            url_download/3              % +URL, +File, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(http/batch, [fetch_jobs/4]).
:- use_module(http/document, [url_stream/4, accept_response/3]).
:- use_module(http/download, [download/3]).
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

:- predicate_options(url_open/3, 3,
                     [ status_code(-integer), final_url(-atom), size(-integer),
                       header(+atom, -atomic), headers(-list),
                       method(atom), post(any), range(compound),
                       request_header(any), authorization(compound),
                       user_agent(text), proxy(any), proxy(atom, integer),
                       proxy_authorization(compound), bypass_proxy(boolean),
                       cacert_file(any), private_addresses(boolean),
                       redirect(boolean), max_redirect(any), timeout(any),
                       retries(nonneg), max_retry_wait(number),
                       max_url_length(any), via(text)
                     ]).
:- predicate_options(url_fetch/4, 4,
                     [ concurrency(positive_integer),
                       host_concurrency(positive_integer), cookies(boolean),
                       max_size(any), max_time(any),
                       pass_to(url_open/3, 3)
                     ]).
:- predicate_options(url_download/3, 3, [pass_to(url_open/3, 3)]).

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
%   In the setup goal of setup_call_cleanup/3, Prolog holds back Ctrl-C and
%   time limits; `timeout` still works there.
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
%       How often a GET or HEAD is tried again after a fault that may pass;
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
%     - cookies(+Bool)
%       Keep cookies until the last answer; `false` by default.

url_fetch(URLs, URL, Result, Options) :-
    must_be(list(text), URLs),
    must_be(list, Options),
    maplist(url_job, URLs, Jobs),
    fetch_jobs(Jobs, URL, Ending, Options),
    result(Ending, Result).

url_job(URL, job(Shown, URL, [])) :-
    url_without_secret(URL, Safe),
    ( atom_string(Safe, URL) -> Shown = URL ; Shown = Safe ).

result(ok(Response, _), ok(Response)).
result(failed(Error), failed(Error)).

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
    must_be(list, Options),
    atom_string(Path, File),
    download(URL, Path, Options).
