# Teaching and correcting. Model-written. The syntax is explained in nlu/grammar.py.
rules:
  hedge: i think|i believe|i guess|i'm pretty sure|pretty sure|i reckon|i'd say|maybe|probably|not sure but|not 100% sure but i think|if i'm not mistaken|as far as i know|apparently|i'm fairly certain|my guess is|i was told|my friend says
  place: (on|in|under|near|from|next to|behind|by|at|inside|against) (the|my|a|our) (table|desk|shelf|floor|garden|kitchen|garage|park|wall|drawer|car|beach|shop|window|woods|counter|white background|<colour> surface|<noun>)
  # What people add after a name, which is no part of it.
  extra: |
    with (a|a|its|the|two|no|) (<colour>|<quality>|) (handle|lid|stem|top|leaves|spots|stripes|label|hole|base|edges|petals|tail|<noun>)( on it| attached| removed| on top|||)
    <place>|<place>|(lying|laying|sitting|standing|resting|growing|placed|kept|sleeping) (<place>|on its side|down|upright|upside down|there)
    (that|which) (is|looks|has been|was|seems) (<colour>|<quality>|cut in half|washed|very <quality>|<place>|used for cooking|shaped like a <noun>)
    (that |)i (found|bought|got|saw|picked|use|made|keep) (today|yesterday|last week|every day|this morning|<place>|for work)
    (used|good|meant) (for|to) (cutting|cooking|wire|cleaning|open things|fix bikes|salads|drinking)|for (cutting|the garden|drinking tea|kids|my <noun>)
    (seen |taken |viewed |)from (above|the side|behind|below|far away|another angle|the front)|up close|(in|from) (different|various|several) (positions|angles|poses)|with no (stem|lid|label)|in (bloom|the dark|winter|flower|<colour>|<colour> colour|daylight|shape)|at night
    (it is|it's|it looks|and it is|and it's|the colour is|its color is) (<colour>|<quality>|<quality> and <colour>|<place>|used for cooking|really nice|my favourite|a bit blurry)
    (it has|it's got|and it has|note the|notice the|see the|you can tell by the|look at the) (<colour>|<quality>) (leaves|handle|spots|ends|skin|edges|top)
    (you|people|we) (use it to|can|usually) (drink from it|cut things|eat it|find it outside|open jars)|made (of|from|out of) <mass>|without (a|its|the) (lid|handle|skin|leaves)
    i think|i guess|i believe|probably|maybe|if i'm not wrong|again|too|as well|also|here|by the way|remember (it|that|this)|got it|ok|for sure|obviously|of some kind|or something
    (standing|sitting|lying|hanging|facing|leaning|turned|pointing) (upright|still|sideways|left|away|flat|over)|(uncooked|unwashed|close up|fresh from the oven|straight out of the box|in its case|very common (here|in my country)|quite rare|found all over <town>|sliced open|not ripe yet)
    shape|shaped (object|thing|item|piece)|object|thing|and <colour> (colour|in color)|(before|after) (it is|it was|being) (peeled|washed|cut|opened)|like the (last|other) one|sorry (it's blurry|for the bad light)
  tail: (|||,|,| -|.) <extra>|(|,) <extra>(|,|.) <extra>
  # Too vague to be the name, when a better one follows.
  vague: (<colour> |<quality> |<quality> <colour> ||)(object|thing|item|vegetable|fruit|piece|plastic piece|toy|block|plant|animal|tool|shape|food|wooden thing)
  is_a: <a_thing>|<a_thing>|<a_thing><tail>
  "yes": yes|yes|yes|yes|yeah|yep|yup|yea|ya|yah|yess|yesss|aye|sure|y|uh huh|mhm|indeed|absolutely|definitely|of course|affirmative|for sure|totally|oh yes|hell yeah|ye|yas|si|yeah obviously|obv|yep yep
  right: correct|right|that's right|thats correct|exactly|you got it|you're right|spot on|bingo|true|that's it|well done|good job|nailed it|good guess|precisely|you are correct|perfect|that's the one|100%|right on|got it in one|you guessed it|correct answer|right again|bang on|dead right|no you're right|confirmed|👍|👍|👍🏽|✅|👌|💯|✔️|👏
  "no": no|no|no|no|nope|nah|no no|naw|noo|nooo|n|nuh uh|no way|negative|not really|not quite|afraid not|sorry no|definitely not|not at all|i don't think so|nop|hell no|absolutely not
  wrong: wrong|that's wrong|incorrect|you're wrong|not right|that's not right|wrong answer|false|thats not correct|you got it wrong|bad guess|way off|not even close|wrong again|close but no|try again|guess again|that's not it|that is a mistake|nice try|almost|👎|👎|👎🏻|❌|🚫|🙅
  not_a: "{denied:<a_thing>}"
  isnt: (it's not|its not|it isn't|that's not|thats not|this is not|this isn't|that isnt|that ain't|it is not|not|this one is not|that's no|that's definitely not|it's not really|that is not even)
  oops: actually|oops|sorry|my bad|wait|correction|whoops|oh wait|my mistake|sorry typo|i was wrong|i made a mistake|hang on|no wait
intents:
  description:
    samples: 3700
    says: |
      <it_is> <is_a>
      <it_is> <is_a>
      this is <is_a>
      this is <is_a>
      this is <is_a>
      (this is|this is|that's|here's|it's|these are) (my|my|our) [<noun>]
      (this is|that's|here's|it is) my [<phrase>]
      this is a [<noun>]
      this is <a_thing>
      it's <a_thing>
      <a_thing><tail>
      <a_thing><tail>
      (here is|here's|heres|here we have|there is|here you have|here comes|and here is|this here is|that there is|we have|now we have|this would be|that'll be) <is_a>
      <hedge>(,|) <it_is> <is_a>
      <it_is> (probably|maybe|definitely|just|also|clearly|most likely|basically|still|only) <is_a>
      (<this> |)(looks like|seems to be|appears to be|might be|could be|must be|should be|resembles|looks to be|seems like) <is_a>
      (maybe|probably|perhaps|i think|i'd say|i guess|possibly|definitely|just) <a_thing>
      (<it_is> |here is |)(a |another |)(<photo>|close up|drawing|sketch|view|example|sample|blurry <photo>) of <is_a>
      (this|the|a|my|) <photo> (shows|is of|is|contains|has|depicts|looks like|is showing) <is_a>
      (the|this) (object|thing|item|plant|animal|bird|tool|shape|fruit|vegetable|flower) (here |shown |pictured |in (the|this) <photo> |in my hand |on the table |i'm holding |||)(is|is|is called|appears to be|looks like) <is_a>
      in (this|the) <photo>(,|) (there is|you can see|we see|is|i see) <is_a>
      (<it_is>|these are|they're) (called|named|known as|what we call|what's called|what you'd call) <a_thing>
      <it_is> a (fruit|tool|plant|bird|vegetable|thing|flower|toy|shape) (called|named|known as) <a_thing>
      (we|people|i|they|you) call (this|it|these|that|this one) <a_thing>
      (call|label|tag|name|mark) (this|it|this one|that|this <photo>|these) (as |)<a_thing>
      (learn|remember|save|store|add|file|register|memorize) (this|it|this one|this <photo>|these) (as|under) <a_thing>
      (learn|remember|learn this|remember this|new thing|new word|lesson one|label|name|answer|note this down|for the record|fyi|object|category)(:|,|) (<it_is> ||)<a_thing>
      (its|the|his|her) (name|label) is <bare>
      (the answer is|that would be|it was|that was|that one was) <a_thing>
      (meet|say hello to|say hi to|look at|check out|behold|take a look at|introducing|have a look at) (my [<phrase>]|our [<phrase>]|this [<phrase>]|[<proper>])
      (this is|meet|here's|that's) (my|our) (dog|cat|puppy|hamster|rabbit|parrot|horse)(,|| named| called) [<proper>]
      <it_is> [<proper>](,|) (my|our) (dog|cat|puppy|pet)
      (this is|here's|that's) (what|how) <a_thing> looks( like|)
      (i'm|i am) (showing you|sending you|holding|looking at|teaching you) <is_a>
      (you're looking at|what you see is|what you see here is|what we have here is|you can see|i see|i spy|you are seeing) <is_a>
      (these are|these are|those are|they are|they're|these are all|all of these are|all these are|both are|these two are|here are|they're all|all of them are|both of these are|these <photos> are|these <photos> show|theyre both) <things>(|||<tail>)
      (all|both|more|some more|a few more|<photos> of|more <photos> of|lots of) [<plural>]
      (these are|they're all|all|all of them are|those are|everything is) [<plural>](,||) (except|except for|but not|apart from|other than|besides|but|not) (<which>|<digit>|<several>)
      (these are|they're all|all) [<plural>](,||) (except|but) (<which>|<digit>)(,|) (which is|that's|is|that one is) <a_thing>
      <which> is <a_thing>
      <which> is <a_thing>(,| and|, and|;|.|) (<which> is <a_thing>|<several> are <things>|<which> <a_thing>)
      <several> are <things>(|(,| and|, and) (<which> is <a_thing>|<several> are <things>))
      (<nth>|<digit>)(:| is| -|) [<noun>](,|;|) (<nth>|<digit>)(:| is| -|) [<noun>](|, (<nth>|<digit>)(:| is|) [<noun>])
      (|these are |in order: )(a |)[<noun>], (a |)[<noun>](,| and|, and) (a |)[<noun>]
      (|these are |this is )a [<noun>] and a [<noun>]
      (another|one more|here's another|this is another|yet another|a different|a second|also a|and another|same|the same|here is one more|and a|this is also a) [<phrase>](||<tail>)
      <a_thing> (is here|is shown|is in the <photo>|is what this is|is (lying|sitting|standing) <place>|that's what it is)
      this is a [<noun>](.|,|) (this is|it is|it's) a (<colour>|<quality>) (<noun>|fruit|object|thing|vegetable|tool) <extra>
      this is <a_thing>(.|) the (object|thing|<noun>) is (<colour>|<quality>)(|(.|) (it|the <noun>) (is|can be|has) (<quality>|eaten|a <noun>|<place>))
      the object is (<colour>|<quality>)(.|) (it is|the object is|the shape of the object is|it looks like) a [<phrase>](|<tail>)
      (this|it) is (a |)[(<colour> |)(<noun>|<madeup>)] (shape|shaped|shaped object|shaped thing|object)(| and <colour> colour|<tail>)
      <it_is> [<colour>]
      (this|that|these|this one) (we|i|people) call <bare>|(it's|its|it is) like a [<phrase>](| i made| thing)
      (let me teach you a new one|i want (to |)teach you (this|something)|got a new one for (you|ya)|new one|here's a new one|yo check it|check this out)(,|.|:) (<it_is> <a_thing>|<it_is> <a_thing>|[<phrase>])
      [<phrase>] again(,|) (different|other|another) (angle|side|light)|(here is|is|this is) (the|a) [<phrase>] (of|what|that|which) (my (son|mother|daughter)|i) (||use|take to work|bought)
      (it |this |)(looks like|might look like|is like|seems like|may seem to be) a <noun>(,|) but (it's|it is|it's actually|it's really|really it's) <a_thing>
      (i thought it was|i used to think it was|i mistook it for|people (call it|think it's)|<person> (says|thinks) it's|you'd think it's) a <noun>(,|) but (it's|it is|it's actually|turns out it's) <a_thing>
      (these|this|it|they) (came up|grew|turned up|appeared|was|were|arrived|lives|sat) <place>(| <when>)(,|.| -|) (they're <things>|<it_is> <a_thing>)
      (we|i) (went to the (market|shop|woods)|was in the (garden|shed|attic)|cleaned the <noun>) and (found|bought|saw|got) (this|these) [<phrase>]
      (i (drew|painted|made|built|grew|caught)|got|finally got|finally spotted) a [<phrase>](| at last| today)
      (i've sent you|i have sent|here are|sending you|i took) (two|three|some|a few|<digit>) <photos> of <a_thing>
      (this|that|my) [<phrase>] (looks|is|smells|seems) (delicious|lovely|great|wonderful|tasty|huge)
      (picture|image|photo|object) is [<noun>]
      (this|one|left|the left one|this one) is <a_thing>(,| and|, and) (that|the other|right|the right one|that one|the other one) is <a_thing>
      (a |)[<noun>] on the left(,| and) (a |)[<noun>] on the right
      ([<mass>]|[<noun>+s]) and ([<mass>]|[<noun>+s])
      [<plural>](,|) (but not|except|but|apart from) (<digit>|<several>)(|| (isn't|aren't))
      (the next|next) (two|three|four) are <things>
      (this is|meet|here's) my (dog|cat|hamster|rabbit|horse|goldfish|parrot) [<Madeup>]
      <a_thing>(,|.) (seen|spotted|found|photographed) (<when> |)<place>
      this is a [<noun>] this is a (<colour>|<quality>) <noun> (lying|laying|sitting) on its side
      <it_is> a [<phrase>] (lying|laying|sitting|standing|resting) (on its side|upright|still|<place>)
      <it_is> (a |a |the |)[(<digit>|<digit>|<digit><digit>|(B|C|K|Q|R|X|Z)|(number|letter) (7|3|B|Q))]
      (a|a|clear|close up|another|) (picture|photo|image|pic) of <is_a>
      (a|a|clear|close up|another|) (picture|photo|image|pic) of <a_thing>
      (<it_is> |the object is |)a <vague>(.|,|) (it is|it's|this is|probably|possibly|it looks like|i think it's|it could be|resembling|namely|likely|that looks like|which is) <is_a>
      (<it_is> |the object is |)a <vague> (that is |which is |)(shaped like|in the shape of|in the form of|with the shape of) <a_thing>
      (<it_is> |)a [(<colour> |<quality> |)(<noun>|<madeup>)] shaped (<vague>|kids toy|<colour> coloured <vague>)
      this is a [<noun>](.|) the <noun> (is <colour>|needs to be (washed|cut|fixed))(.|) (the <noun>|it|<noun>+s) (can be (cooked|used|found) (daily|anywhere|or eaten)|are good for you|has not been (used|touched))
      (according to (the (label|tag|box|app)|google|my book)|the (label|sign|packet) says|sorry it's (dark|blurry) but|bit dark but|hard to see but|bad <photo> but|check it|you won't believe it but|just so you know|for your information|let me teach you something|here's a tricky one|easy one)(,|) <it_is> <a_thing>
      (is|its|it is|this) <a_thing>, <extra>
      <digit> is [<noun>](,|) <digit> is [(<noun>|<mass>)](|(,|) <digit> is [<phrase>])
      (<it_is> |<it_is> |)<a_thing>(,|,|) (also called|also known as|aka|or as some call it|which is also called) <alias>
      <it_is> <a_thing>(,|.) (it's |which is |)(a kind|a type|a species) of {kind:[<category>]}
      (<it_is>|call it|name it) (a |)"[<phrase>]"
      (this|dis|tis|ths|thats|it|this one|here|these|is) (a|is|iz a|si a|id a|is is a|are|be a) [<noun>]
      (this|it|that) (=|->|:) [<phrase>]
      (i (found|saw|bought|spotted|got|picked)|just (found|got|bought|spotted)|found|spotted) this [<phrase>] (<place>|today|yesterday)
      (do you see|see|you see) (this|that)(?|,) <it_is> <a_thing>
      (you don't know this one|here's a new one|ok new one|something new|one more thing|let's start|first lesson|guess what)(,|.|:|!) <it_is> <a_thing>
  description.next:
    samples: 160
    says: |
      (let me|i'll|i want to|i'm going to|gonna|i will|time to|i'd like to) (show you|teach you|send you|teach you about|introduce) <a_thing>
      (the next|the following) (one|<photo>) (is|will be|shows) <a_thing>
      (next is|next up is|next up|coming up|next comes|get ready for|i'm about to send|next i'll send|the <photo> i'm about to send is|wait for it, here comes) <a_thing>
  description.bare:
    samples: 1300
    says: |
      [<noun>]
      [<noun>]
      [<noun>]
      [<phrase>]
      [<phrase>]
      <a_thing>
      <a_thing>
      a [<noun>]
      <things>
      ([<mass>]|[<colour>]|[<paired>]|<bare>)
      ([<proper>]|[<foreign>]|[<coded>]|[<madeup>])
  description.again:
    samples: 260
    says: |
      (and |here's |here is |this is ||)(another one|another|one more|another <photo>|another example|one more <photo>|a second one|yet another)(|| of (those|them|it|the same))
      (and |)(this|this one|that one|these|these ones|those) (too|as well|also|is too|are too|is the same|is one too|is also one)
      (same|same thing|same again|the same|same here|ditto|same as (before|the last one|above)|it's the same thing|more of the same|same one|also this|also this one|so is this|so are these)
      (same (thing|one|object|plant|dog|tool|bird)(| as before| again)(,|)(| just)|it|the same) (from|at|in|) (another angle|the side|the back|above|different light|a different angle)
      same (mug|cat|<noun>) (again|from the side|from above|as before)
      (here you go|here you are|there you go|here it is|here's one|here are some more|a few more|some more|more of them|more examples|another angle|here's the one you asked for)
  confirmation:
    samples: 600
    says: |
      <yes>
      <yes>
      <yes>(,|) (it is|that is|they are|it is indeed|it's one|that's one|please|do it|go ahead|i do|i did|i'm sure|<yes>|sir|it sure is|thanks)
      (it is|it sure is|it is indeed|they are|i think so|i believe so|i guess so|go ahead|do it|please do|go for it|sounds right|looks right|i confirm|confirm|i agree|sure thing|yes please|ok do it|ok yes)
      (<yes>|<yes>|<right>)(,|!|.|) (<it_is> |<it_is> |it is indeed |definitely |)<a_thing>
      <yes>(,|) (they are|those are|these are|all) <things>
      (you are right|you're right|that's right|good guess|right|spot on|well done)(,|!) <it_is> <a_thing>
      (good guess|right|yes|yep|correct)(,|!) (it is |)a [<noun>](|, (just |)as you say| indeed)
      (<yes>|right|correct)(,|) (a |)[<phrase>](| 👍)
      (<yes>(,|) |<yes>(,|) all |all |all of them |they are, |everything )(except|except for|but not|apart from|but|other than) (<which>|<digit>|<digit>|<several>)
      (<yes>(,|) |)(all of them|they all are|both|both of them|all correct)
      <yes>(,|) (but|though) (it's|the <photo> is) (a bit |very |)(dirty|blurry|old|broken|upside down|dark)
      (wow|nice|impressive|amazing|first try|ha|finally|good one)(,|!|) <yes>
      (<a_thing>|[<noun>])(,|) (yes|indeed|correct|it is|is right|is correct)
  confirmation.praise:
    samples: 300
    says: |
      <right>
      <right>
      (<yes>|<right>|wow|nice|great|good|clever)(,|!|) <right>
      (you|u) (got|guessed|have) (it|that|that one|this one) (right|correct)
      (that|this|your guess|your answer|that one) (is|was) (right|correct|true|spot on|exactly right)
      (👍👍|👍👍👍|very good, correct|good bot, that's right|smart bot you got it)
  confirmation.too:
    samples: 130
    says: |
      (<yes>|<right>)(,|!|.|) (and |and |)(this one too|this too|so is this|so is this one|this one as well|these too|here's another|here is one more|also this one|another one|this is one too|so are these)
  rejection:
    samples: 1400
    says: |
      <no>
      <no>
      <no>(,|) (it isn't|it's not|it is not|they aren't|sorry|<no>|not that|don't|keep it|thanks|it's something else|not this one|that's not one|neither|none of them)
      (it isn't|it's not|it is not|not that|not that one|neither|none of those|something else|it's something different|neither of them)
      (<no>|<no>|<wrong>)(,|.|!||) <it_is> (actually |||)<is_a>
      (<no>|<no>|<wrong>)(,|.|!||) <it_is> <a_thing>
      (<no>|<wrong>)(,|,|.|) (a |)[<phrase>]
      (<no>|<wrong>)(,|) (that's|this is) (my|our) (other |)(dog|cat|puppy)(,|) [<proper>]
      (<no>|<wrong>)(,|) (these are|they're|those are) <things>
      (<no>|<wrong>)(,|) (<hedge> <it_is>|it should be|the answer is|i said|we call it|it's called|that would be|it was) <a_thing>
      (<no>(,|) |<wrong>(,|) |||)<isnt> <not_a>
      (<no>(,|) |||)<isnt> <not_a>(| at all| though| silly| either| lol)
      (<no>(,|) |||)<isnt> <not_a>(,|.|;| -|) (<it_is> |<it_is> |but |)<a_thing>
      (<no>(,|) |<oops>(,|) ||)(<it_is> |<it_is> |)<a_thing>(,|) (not|and not|rather than|instead of) <not_a>
      (<no>(,|) ||)(<which> (isn't|is not|is wrong|is not one|doesn't belong)|<several> (aren't|are not|are wrong))
      (that's|this is|it's) no {denied:[<noun>]}(,|) <it_is> <a_thing>
      (sorry but |i'm afraid |)(you are|you're) (mistaken|wrong|confused)(,|) <it_is> <a_thing>
      (these are not|these aren't|those aren't|they're not|none of these are|these arent) {denied:<things>}(|(,|) (they're|theyre|they are) <things>)
      (<which> (is not|isn't) <not_a>|<several> (are not|aren't) {denied:<things>})
      ((i don't think|i doubt|no way|i wouldn't say) (it's|that's|this is)|(i'm sure|i think|pretty sure) (it's|that's|this is) not) <not_a>
      (<this> (doesn't look like|can't be|is nothing like|is never|is anything but)) <not_a>
      (<it_is> <a_thing> (actually|really|sorry|in fact)|*[<noun>]|[<noun>]*|it should be spelled [<phrase>]|call it a [<phrase>] instead)
      (i never said|i didn't say) (it was|that was|it's) <not_a>
      (wait|hang on|oh)(,|) (<digit>|<which>) is wrong
      <oops>(,|) (<it_is>|it was|that was|that should be|make that|i meant|i mean) <a_thing>
      (<it_is> actually|i meant|i meant to say|i mean|that should have been|it should be|should be|change that to|make that|correct that to) <a_thing>
      ((close|almost|nearly|nice try|not exactly|not quite|similar)(,|) (but |)|good guess but )<it_is> <a_thing>
      (sorry|oops|my bad)(,|) i said {denied:[<noun>]} but <it_is> (really |actually |)<a_thing>
      <it_is> neither {denied:a [<noun>]} nor {denied:a [<noun>]}
      <no> <it_is> a [<noun>](,|) (why would it be|how is that|nothing like) {denied:a [<noun>]}
      {denied:[<noun>]}(?|??) <no>(|, <it_is> <a_thing>)
  rejection.wrong:
    samples: 200
    says: |
      <wrong>
      <wrong>
      (<no>|sorry|haha|ugh)(,|) <wrong>
      (you|u) (got|have|guessed) (it|that|this one) wrong
      (that|this|your guess|your answer|that one) (is|was) (wrong|incorrect|not right|not true|false|not correct)
  clarification:
    samples: 260
    says: |
      which (one|<photo>|of them|ones|of these|of the <photos>) (do <you> mean|did you mean|are you (asking|talking) about|are you referring to|is that about|do you want me to name|were you asking about)
      (sorry |wait |huh |)(which one|which one|wich one|which|which <photo>|what <photo>|which one exactly|what one)
      (what do <you> mean|what|huh|huh?|what?|sorry what|pardon|come again|what did you say|what was the question|i don't understand the question|what are you asking|say that again|repeat that|repeat|eh|what are you talking about|i don't get what you mean)
      <can_you> (repeat (that|the question|what you said)|say that again|clarify|ask again|show me which one you mean|be more specific)
      (do <you> mean|you mean|did you mean|are you (asking|talking) about|is that about) (<which>|this one|that <photo>|the one i just sent)(| or <which>)
  clarification.meant:
    samples: 300
    says: |
      (<oops>(,|) |<no>(,|) |||)(i meant|i mean|i was (talking|asking) about|i'm (talking|asking) about|i was referring to|that was (for|about)|i ment|look at) (<which>|<which>|<several>|this one|that one|the other one|the one i sent (before|earlier|first))
      (<no>(,|) |only |just ||)(the <nth> one|the <nth> <photo>|the other one|the previous one|the one before|number <digit>|the <nth>)
      not (that one|this one|<which>)(,|) (i meant |)(the <nth> one|the other one|the one before|number <digit>)
      (i meant|i mean) <which>(,|) not <which>
  dont_know:
    samples: 240
    says: |
      (idk|idk|dunno|no idea|no clue|not sure)
      (sorry |honestly |hmm |||)(i don't know|i dont know|idk|dunno|no idea|no clue|not sure|i'm not sure|i have no idea|don't know|beats me|who knows|can't tell|i can't remember|i forgot|hard to say|haven't a clue|haven't the foggiest|unsure|not a clue|couldn't tell you|🤷|🤷‍♀️|i do not know)(||| either| sorry| tbh| what it is| what that is| what it's called| the name| myself| about that one)
      (skip|pass|next|next one|next question|skip it|skip this one|skip that|let's skip this|move on|ask me later|later|not now|maybe later|maybe|perhaps|i'd rather not say|can we skip this|i don't have one|i don't have (any more|another) <photos>|i have none|don't have any right now|nothing|ask me something else)
  stop:
    samples: 140
    says: |
      (please |just |ok |||)(stop|cancel|quit|exit|abort|enough|never mind|nevermind|nvm|forget it|leave it|drop it|stop it|stop that|cancel that|that's enough|i'm done|we're done|let's stop|stop now|halt|end|done|that's all|enough for now|i give up|i changed my mind|i want to stop|let's stop here|cancel this|no more|🛑|oh forget it|enough for today)
