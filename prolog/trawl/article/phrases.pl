:- encoding(utf8).
:- module(trawl_article_phrases,
          [ phrases/3                   % ?Table, ?Cue, ?Patterns
          ]).

/** <module> What the words on a page suggest

To add a language, add its words to these rows. cues.pl explains the
patterns.
*/

%!  phrases(?Table:atom, ?Cue:atom, ?Patterns:string) is nondet.

phrases(line, referral,
        "^read more, ^read also, ^also read, ^read next, ^see also, ^related$,
         ^related post*, ^related article*, ^related stor*, ^related content,
         ^related coverage, ^related link*, ^related read*, ^related news,
         ^more$, ^more on, ^more from, ^more stories, ^see more, ^most read,
         ^most popular, ^trending$, ^up next$, ^editor's picks, ^recommended$,
         ^you may also, ^you might also, ^don't miss, ^further reading,
         ^lesen sie auch, ^lesen sie mehr, ^lies auch, ^auch interessant,
         ^mehr zum thema, ^mehr zu diesem thema, ^mehr dazu, ^meistgelesen*,
         ^weiterlesen, ^auch lesen, ^ähnliche beiträge, ^ähnliche artikel,
         ^weitere artikel, ^verwandte, ^das könnte sie auch,
         ^das könnte dich auch, ^das könnte dir auch, auch interessieren$,
         ^weiterführende links, ^weitere themen, ^weitere beiträge,
         ^zum weiterlesen, ^zum thema$, ^siehe auch, ^à lire aussi,
         ^a lire aussi, ^lire aussi, ^à lire également, ^voir aussi,
         ^à voir aussi, ^sur le même sujet, ^lee también, ^lea también,
         ^leer más, ^te puede interesar, ^también te puede, ^leia também,
         ^leia mais, ^veja também, ^leggi anche, ^lees ook, ^lees meer,
         ^läs också, ^läs mer, ^les også, ^czytaj także, ^czytaj też,
         ^czytaj również, ^zobacz także, ^zobacz też, ^читайте также,
         ^baca juga, ^相关阅读, ^相关文章, ^関連記事, ^관련기사").
phrases(line, comments,
        "^comments$, ^join the discussion, ^leave a reply, ^leave a comment,
         ^post a comment, ^add a comment, ^kommentare$, ^kommentare zu,
         ^schreibe einen kommentar, ^kommentar schreiben,
         ^hinterlasse einen kommentar, ^keine kommentare, ^no comments,
         ^comments are closed, ^commentaires$, ^laisser un commentaire,
         ^comentarios$, ^deja un comentario, ^comentários$, ^commenti$,
         ^reacties$, ^komentarze$, ^комментарии$, ^评论$, ^コメント$, ^댓글$").
phrases(line, appeal,
        "^share$, ^share this, ^share on, ^like this$, ^follow us, ^subscribe,
         ^sign up, ^click here, ^advertisement, ^advert$, ^sponsored$,
         ^loading$, our newsletter, on twitter$, enable javascript, use cookies,
         uses cookies, browser does not support, continues below,
         continue reading, ^teilen$, ^teilen mit, artikel teilen,
         beitrag teilen, ^anzeige$, ^anzeigen$, ^seite drucken,
         ^artikel drucken, ^zum newsletter, ^zurück zu*, ^nach oben$,
         ^back to top$, ^print this, ^listen to this, ^werbung$, ^gefällt mir$,
         ^folgen sie uns, unseren newsletter, verwendet cookies,
         verwenden cookies, browser unterstützt, ^drucken$, ^partager,
         ^publicité$, ^abonnez vous, ^suivez nous, notre newsletter, ^compartir,
         ^publicidad$, ^suscríbete, ^síguenos, ^siguenos, ^compartilh*,
         ^publicidade$, ^condividi, ^pubblicità$, ^advertentie$, ^reklama$,
         ^реклама$, ^поделиться, ^广告$, ^分享").
phrases(line, filing,
        "^tags, ^tagged, ^filed under, ^posted in, ^posted by, ^posted on,
         ^first published, ^last modified, ^kategorisiert, ^categories,
         ^category, ^topics$, ^this entry was posted, ^published, ^last updated,
         ^updated, ^schlagwörter, ^schlagworte, ^kategorie, ^kategorien,
         ^veröffentlicht, ^dieser beitrag wurde, ^themen$, ^mots clés, ^publié,
         ^etiquetas, ^publicado, ^pubblicato, ^tagi, ^теги, ^标签, ^タグ").
phrases(line, rights,
        "©, ^copyright, all rights reserved, alle rechte vorbehalten,
         tous droits réservés, todos los derechos, todos os direitos,
         riproduzione riservata, все права защищены, 版权所有, 無断転載, 무단").
phrases(line, credit,
        "^photo, ^photos, ^image, ^images, ^picture, ^credit, ^foto, ^fotos,
         ^bild, ^bildquelle, ^titelbild, ^crédit*, ^beitragsbild, ^symbolbild,
         ^photograph*, ^imagen, ^фото").

% The words of a byline that are not names.
phrases(byline, by,
        "^by$, ^von$, ^par$, ^por$, ^door$, ^av$, ^af$, ^przez$, ^oleh$").
phrases(byline, label,
        "^author$, ^authors$, ^words$, ^text$, ^autor$, ^autorin$, ^autoren$,
         ^auteur$, ^texte$, ^autora$, ^texto$, ^autore$, ^tekst$, ^автор$,
         ^作者$, ^著者$").
phrases(byline, verb,
        "^posted$, ^written$, ^published$, ^updated$, ^story$, ^article$,
         ^geschrieben$, ^verfasst$, ^veröffentlicht$, ^publiziert$, ^erstellt$,
         ^aktualisiert$, ^artikel$, ^beitrag$, ^gastbeitrag$, ^kommentar$,
         ^uhr$, ^eingestellt$, ^publié$, ^écrit$, ^escrito$, ^publicado$,
         ^geschreven$").
phrases(byline, and,
        "^and$, ^und$, ^et$, ^y$, ^e$, ^en$, ^och$, ^og$, ^i$, ^и$").
phrases(byline, particle,
        "^de$, ^van$, ^der$, ^den$, ^da$, ^del$, ^la$, ^di$, ^dos$, ^du$, ^zu$,
         ^bin$, ^al$, ^ter$").
phrases(byline, filler,
        "^on$, ^in$, ^at$, ^for$, ^am$, ^um$, ^für$, ^le$, ^about$, ^über$,
         ^more$, ^mehr$, ^all$, ^alle$, ^view$, ^follow$, ^share$, ^email$,
         ^contact$, ^photo$, ^foto$, ^monday$, ^tuesday$, ^wednesday$,
         ^thursday$, ^friday$, ^saturday$, ^sunday$, ^montag$, ^dienstag$,
         ^stand$, ^mittwoch$, ^donnerstag$, ^freitag$, ^samstag$, ^sonntag$").
