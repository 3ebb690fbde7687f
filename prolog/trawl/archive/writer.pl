:- module(trawl_archive_writer,
          [ writer_open/3,      % +File, +Resume, -Writer
            writer_sync/1,      % +Writer
            writer_close/1      % +Writer
          ]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../foreign', [handle_close/1]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../version', [trawl_version/1]).
:- use_module(messages, []).

/** <module> A WARC file that is being written

Exchanges write their own records, from any thread. After a record is lost,
as to a full disk, every later use of the writer is an error.
*/

%!  writer_open(+File:text, +Resume:boolean, -Writer:compound) is det.
%
%   Writer is writer(Name, Handle). It gzips each record if File ends in
%   `.gz`. With Resume, it cuts off a torn last record and appends. Otherwise
%   a File that is there is refused, unless it has no record but `warcinfo`.
%
%   @error archive_exists(Reason)

writer_open(File, Resume, writer(Name, Handle)) :-
    atom_string(Name, File),
    file_directory_name(Name, Given),
    absolute_file_name(Given, Folder),
    ( file_name_extension(_, gz, Name) -> Gzip = true ; Gzip = false ),
    naming_source(Name, ( open_(Name, Folder, Gzip, Resume, Handle),
                          describe(Handle, Name)
                        )).

describe(Handle, Name) :-
    file_base_name(Name, Base),
    printable_line(Base, Line),
    trawl_version(Version),
    format(string(Fields),
           "software: trawl/~w\r\nformat: WARC File Format 1.1\r\n", [Version]),
    catch(describe_(Handle, Line, Fields), Error,
          ( handle_close(Handle), throw(Error) )).

%!  writer_sync(+Writer:compound) is det.
%
%   Wait until the records so far are on the disk.

writer_sync(writer(Name, Handle)) :-
    naming_source(Name, sync_(Handle)).

%!  writer_close(+Writer:compound) is det.
%
%   An exchange that is still under way, such as a stream's, keeps the file
%   open until it has written its records.

writer_close(Writer) :-
    Writer = writer(_, Handle),
    call_cleanup(writer_sync(Writer), handle_close(Handle)).
