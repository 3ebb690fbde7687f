/*  What a form sends, seen by the server.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/form)).
:- use_module(library(trawl/messages)).
:- use_module(support(paths)).
:- use_module(support(servers)).

%   The page is taken to be at /d/page?old on the server.

sent(Source, Fields, Request, Options) :-
    with_server([_-text("ok")], Base,
                ( server_url(Base, '/d/page?old#top', URL),
                  form_submit(Source, Fields, _, [base_url(URL)|Options]),
                  server_requests(Base, [Request])
                )).

query(Controls, Fields, Query, Options) :-
    string_concat("<form id=f>", Controls, HTML),
    sent(string(HTML), Fields, Request, Options),
    atom_concat('/d/page?', Query, Request.target).

sends("<input name=a value='x y&amp;é*~'><input value=nameless><input name=b>",
      'a=x+y%26%C3%A9*%7E&b=').
sends("<input type=checkbox name=a checked><input type=checkbox name=b>
       <input type=CHECKBOX name=c value='' checked>",
      'a=on&c=').
sends("<input type=radio name=r value=1 checked><input type=radio name=s>
       <input type=radio name=r value=2 checked>",
      'r=2').
sends("<select name=a><option disabled>1<option> t <script>s</script> wo
       </select><select name=b size=2><option>1</select>
       <select name=c><option selected>1<option selected value=2>x</select>
       <select name=d><option disabled selected>1<option>2</select>
       <select name=e multiple><option selected>1<option>2<option selected>3
       <optgroup disabled><option selected>4</select>",
      'a=t+wo&c=2&e=1&e=3').
sends("<textarea name=t>\n\na\r\nb&#13;c </textarea>",
      't=%0D%0Aa%0D%0Ab%0D%0Ac+').
sends("<input name=a disabled><input name=b readonly><fieldset disabled>
       <input name=c><legend><input name=d></legend><legend><input name=e>
       </legend><fieldset><legend><input name=f></fieldset></fieldset>
       <datalist><input name=g></datalist><template><input name=h></template>",
      'b=&d=').
sends("<input type=reset name=a><button type=button name=b></button>
       <input type=button name=c><button name=d value=1></button>
       <input type=submit name=e>",
      'd=1').
sends("<input type=submit name=go>",                    'go=Submit').
sends("<input type=submit name=a disabled><button name=b>", '').
sends("<input type=image name=i value=v>",              'i.x=0&i.y=0').
sends("<input type=file name=f>",                       'f=').
sends("<input type=hidden name=_Charset_ value=x>",     '_Charset_=UTF-8').
sends("<p dir=RTL><input name=a dirname=a.dir>",        'a=&a.dir=rtl').
sends("<input name=a value='1\n2'><input type=hidden name=b value='1\n2'>
       <input type=email name=c value=' m '>",
      'a=12&b=1%0D%0A2&c=m').
sends("<input type=number name=a value=1e3><input type=number name=b value=1,5>
       <input type=date name=c value=dd/mm><input type=time name=d value=09:30>
       <input type=color name=e><input type=color name=f value=#FF00AA>",
      'a=1e3&b=&c=&d=09%3A30&e=%23000000&f=%23ff00aa').
sends("<input type=date name=a value=2023-02-29>
       <input type=date name=b value=2024-02-29>
       <input type=datetime-local name=c value='2024-01-02 03:00:00.0'>
       <input type=email multiple name=d value=' m , n'>",
      'a=&b=2024-02-29&c=2024-01-02T03%3A00&d=m%2Cn').
sends("<input type=range name=a><input type=range name=b min=1 max=4 value=9>
       <input type=range name=c min=0 max=1 step=0.3>",
      'a=50&b=4&c=0.6').
sends("<input name=a form=g><input name=b form=p><input name=c></form>
       <p id=p><input name=d><input name=e form=f><form id=g><input name=h>",
      'c=&e=').
sends("<div></form><input name=a></div><input name=b>", 'a=').

fills("<input name=q value=old><input name=n>", [n=2.5, "q"="a+b"],
      'q=a%2Bb&n=2.5').
fills("<input name=a><input name=a value=x><input name=a value=y>", [a=1, a=2],
      'a=1&a=2&a=y').
fills("<input type=checkbox name=a value=y>
       <input type=checkbox name=b checked>",
      [a=true, b=false], 'a=y').
fills("<input type=checkbox name=a value=1 checked>
       <input type=checkbox name=a value=2>
       <input type=checkbox name=a value=3>",
      [a=[3, 2]], 'a=2&a=3').
fills(Controls, [a=Value], Query) :-
    Controls = "<input type=hidden name=a value=0>
                <input type=checkbox name=a value=1>",
    member(Value-Query, [true-'a=0&a=1', 1-'a=0&a=1', false-'a=0', 0-'a=0']).
fills("<input type=radio name=r value=1><input type=radio name=r checked>",
      [r=1], 'r=1').
fills("<select name=a><option value=1>2<option value=2>Two</select>
       <select name=b multiple><option selected>x<option value=y>Y</select>
       <select name=c multiple><option selected>x</select>",
      [a=2, b=['Y'], c=[]], 'a=2&b=y').
fills("<button name=do value=save></button><button name=do value=drop>",
      [do=drop], 'do=drop').
fills("<button name=a></button><input type=submit name=b value=B>",
      [b=true], 'b=B').
fills("<input name=a disabled>", [a=1], 'a=1').

refuses("<input name=a><input name=b>", [c=secret],
        "the form has no field c; it has a, b").
refuses("<select name=a><option>1<option>2</select>", [a=secret],
        "the field a does not offer that value; it offers \"1\", \"2\"").
refuses("<input name=a>", [a=[secret, secret]],
        "the field a does not take that many values").
refuses("<input type=radio name=a value=1><input type=radio name=a value=2>",
        [a=[1, 2]], "the field a does not take that many values").
refuses("<input type=file name=a>", [a=secret],
        "the field a takes file(Path)").
refuses("<button name=a></button><button name=b>", [a=true, b=true],
        "the fields name more than one submit button").
refuses("<button formmethod=dialog>", [],
        "the form only closes a dialog, and sends nothing").
refuses("<button formaction='javascript:go()'>", [],
        "the form's action is not an http(s) URL: 'javascript:go()'").

said(Goal, Text) :-
    catch(( Goal, fail ), error(Formal, Context), true),
    message_text(error(Formal, Context), Text).

:- begin_tests(form_entries).

test(defaults, [forall(sends(Controls, Expected)), Query == Expected]) :-
    query(Controls, [], Query, []).
test(fields, [forall(fills(Controls, Fields, Expected)), Query == Expected]) :-
    query(Controls, Fields, Query, []).
test(misfit, [forall(refuses(Controls, Fields, Expected)), Text == Expected]) :-
    said(query(Controls, Fields, _, []), Whole),
    string_concat("<string>: ", Text, Whole).
test(no_value_in_an_error,
     forall(member(Fields, [ secret, [a=secret|_], [a-secret], [a=f(secret)],
                             [a=file(secret)], [_=secret]
                           ]))) :-
    catch(( query("<input type=file name=a>", Fields, _, []), fail ),
          error(form_error(Fault), Context), true),
    term_string(Fault-Context, Text),
    \+ sub_string(Text, _, _, _, "secret").
test(form_between_rows, Target == '/b?y=2&z=') :-
    sent(string("<table><form action=/a><tr><td><input name=x></td></tr></form>
                 <form action=/b><input name=y><tr><td><input name=z></table>"),
         [y=2], Request, []),
    get_dict(target, Request, Target).
test(which_form,
     [ forall(member(Fields-Options-Expected,
                     [ []-[]-'/1', [b=1]-[]-'/2', [a=1, b=1]-[]-'/3',
                       []-[form("#x")]-'/2', [a=1]-[form("#x form")]-'/3'
                     ])),
       Path == Expected
     ]) :-
    sent(string("<form action=/1><input name=a></form>
                 <div id=x><form action=/2><input name=b></form>
                 <form action=/3><input name=a><input name=b></form>"),
         Fields, Request, Options),
    get_dict(path, Request, Path).
test(no_form, [ forall(member(HTML-Options-Fault,
                              [ "<p>"-[]-no_form,
                                "<form>"-[form("#x")]-no_form("#x"),
                                "<form><button>"-[button("#x")]-no_button
                              ])),
                error(form_error(Fault))
              ]) :-
    sent(string(HTML), [], _, Options).
test(button, [ forall(member(Button-Expected, [".b"-'b=2', false-''])),
               Query == Expected
             ]) :-
    query("<button name=a></button><button class=b name=b value=2>", [], Query,
          [button(Button)]).
test(extra_fields, Query == 'b=&a=2&c=3') :-
    query("<select name=a><option>1</select><input name=b>", [], Query,
          [extra_fields([a=2, c=3])]).
test(action,
     [ forall(member(HTML-Expected,
                     [ "<form action='x?old#f'>"-get('/d/x?'),
                       "<base href=/b/><form method=POST>"-post('/d/page?old'),
                       "<base href=/b/><form method=post action='x?y'>"-
                           post('/b/x?y'),
                       "<form method=put action=x>"-get('/d/x?'),
                       "<form action=x><button formaction=y formmethod=post>"-
                           post('/d/y')
                     ])),
       Line == Expected
     ]) :-
    sent(string(HTML), [], Request, []),
    request{method: Method, target: Target} :< Request,
    Line =.. [Method, Target].
test(encoding,
     [ forall(member(Start-Expected,
                     [ "<meta charset=latin1><form"-
                           'a=%E9%26%2326085%3B&_charset_=windows-1252',
                       "<meta charset=latin1><form accept-charset='x utf-16'"-
                           'a=%C3%A9%E6%97%A5&_charset_=UTF-8',
                       "<form accept-charset=Shift_JIS,utf-8"-
                           'a=%26%23233%3B%93%FA&_charset_=Shift_JIS'
                     ])),
       Query == Expected
     ]) :-
    string_concat(Start, "><input name=a><input type=hidden name=_charset_>",
                  HTML),
    sent(bytes(HTML), [a="é日"], Request, []),
    get_dict(target, Request, Target),
    atom_concat('/d/page?', Query, Target).
test(query_of_the_action, Target == '/d/x?%E9') :-
    sent(bytes("<meta charset=latin1><form method=post action=x?é>"), [],
         Request, []),
    get_dict(target, Request, Target).
test(body,
     [ forall(member(Enctype-Type-Body,
                     [ x-'application/x-www-form-urlencoded'-"a=1+%0D%0A2&b=",
                       'Text/Plain'-'text/plain'-"a=1 \r\n2\r\nb=\r\n"
                     ])),
       Sent == Type-Body
     ]) :-
    format(string(HTML), "<form method=post enctype=multipart/form-data>
                          <input name=a><input name=b>
                          <button formenctype=~w>", [Enctype]),
    sent(string(HTML), [a="1 \n2"], Request, []),
    request{headers: Headers, body: Bytes} :< Request,
    memberchk(content_type-Stated, Headers),
    Sent = Stated-Bytes.
test(multipart, Parts == Expected) :-
    HTML = "<form method=post enctype=multipart/form-data><input name='\"a\"'>
            <input type=file name=f multiple><input type=file name=none>",
    with_folder(Folder,
                ( directory_file_path(Folder, 'é".png', File),
                  write_file(File, "\n\x0\"),
                  sent(string(HTML),
                       ['"a"'="é", f=[file(File), file(File, 'a/b')]],
                       Request, [])
                )),
    request{headers: Headers, body: Body} :< Request,
    memberchk(content_type-Type, Headers),
    atom_concat('multipart/form-data; boundary=', Boundary, Type),
    atom_concat(--, Boundary, Delimiter),
    atomic_list_concat(Parts, Delimiter, Body),
    findall(Part,
            ( member(Rest,
                     [ '"%22a%22"\r\n\r\nÃ©',
                       '"f"; filename="Ã©%22.png"\r\n\c
                        Content-Type: image/png\r\n\r\n\n\x0\',
                       '"f"; filename="Ã©%22.png"\r\n\c
                        Content-Type: a/b\r\n\r\n\n\x0\',
                       '"none"; filename=""\r\n\c
                        Content-Type: application/octet-stream\r\n\r\n'
                     ]),
              atomic_list_concat(['\r\nContent-Disposition: form-data; name=',
                                  Rest, '\r\n'], Part)
            ),
            Inner),
    append([''|Inner], ['--\r\n'], Expected).

:- end_tests(form_entries).
