# Looking after what was taught. Model-written.
rules:
  new: "{new:([<phrase>]|[<phrase>]|[<noun>]|[<proper>]|[<mass>]|\"[<phrase>]\"|[<plural>])}"
  alias: "{alias:([<phrase>]|a [<phrase>]|[<noun>]|[<proper>]|[<mass>]|[<madeup>]|[<foreign>])}"
  category: weed|tool|fruit|vegetable|animal|bird|flower|plant|tree|toy|vehicle|mammal|insect|herb|fungus|instrument|utensil|fastener|reptile|dog breed|hand tool|citrus fruit|houseplant|pet|shape|container|pokemon|appliance|mineral|<noun>|<madeup>|<madeup>
  a_kind: "{kind:(a [<category>]|a (kind|type|sort|species|variety|breed|form) of [<category>]|a (kind|type) of [<category>])}"
  kinds: "{kind:([<category>+s]|[<category>+s]|(a kind|a type|types|kinds) of [<category>]|[(furniture|cutlery|food|fruit|clothing|stationery|hardware)])}"
  tip: |
    (water|feed|check|charge|clean|oil|prune|replace|service) (it|them) (every <digit> days|weekly|once a month|on sundays|twice a day|before use|in spring)
    (it |they |)(belongs to <person>|goes <place>|lives <place>|is kept <place>|needs (full sun|shade|two batteries|a lot of water)|stings|bites|is fragile|is sharp|flowers in (june|may)|expires in <digit> months|costs <digit> euros|was a gift from <person>|leaks a bit|is not dishwasher safe|hates the cold)
    (keep (it |)away from (kids|the cat|heat)|wear gloves|handle with care|do not touch|don't overwater|hand wash only|store <place>|return to <person>|part number <digit><digit><digit>|buy more <when>|bought in <town>|use the <colour> one first|toxic to dogs|fragile)
  note: "{note:[<tip>]}"
  pile: (these|them|my <photos>|the <photos>|these <photos>|all these <photos>|the pile|the rest|the unnamed <photos>|the unlabelled ones|everything i sent|this batch|the ones without a name|all the <photos> i sent|similar <photos>|this lot)
  all_taught: everything|my data|everything i taught you|your knowledge|all the <photos>|my collection|what you've learned|what i taught you|the dataset|all of it|my <photos> and labels|this collection
  eat: eat|eat|drink|take|swallow|touch|cook|taste|chew|smoke|give to my (dog|kid|baby)|feed to my cat|consume|forage|put in a salad
intents:
  undo:
    samples: 150
    says: |
      (<oops>(,|) |<can_you> |||)(undo|undo that|undo it|take that back|revert|revert that|go back|roll that back|reverse that|undo the last (change|thing|step|one|lesson|action)|take back (the last (one|change|thing)|what i just said)|scratch that|wrong <photo> sorry|ignore that|i didn't want that|ctrl z|go back one step|revert (the|my) last (change|edit)|undo what i just (did|said|taught you)|cancel (the|my) last (change|action|lesson)|change it back|unlearn that last one|ignore what i just said|forget what i just (said|told you)|↩️)
      (i take (that|it) back|i didn't mean (that|to do that)|that was a mistake, undo|how do i undo that|can i undo that|pretend i didn't say that|oops undo)
  undo.restore:
    samples: 30
    says: |
      (<can_you> |no |oh no |)(put it back|bring it back|restore it|i want it back|put that back|restore that)
  undo.redo:
    samples: 30
    says: |
      (<can_you> ||)(redo|redo that|redo it|undo the undo|redo the last change)
  forget:
    samples: 260
    says: |
      (<can_you> ||)(forget|forget|forget about|delete|remove|erase|unlearn|get rid of|drop|wipe|forget everything about|forget what i taught you about|delete everything about|delete all the <photos> of|stop recognising) <known>
      (<can_you> |)(forget|delete|remove|erase|wipe) <known> (completely|entirely|altogether|from your (memory|list|brain|knowledge)|and all its <photos>|for good)
      (<can_you> |)(delete|remove|forget) the (concept|category|class|label|word) <bare>
      (<can_you> |)(delete|remove|forget) the (whole |)[<noun>] (concept|category|class|thing)
      (<can_you> |)(forget|delete) <known> and <known>
      (i don't (need|want) <known> any more(,|) (forget|delete) it|you don't need to know <known> anymore|i don't want you to know <known>)
  forget.all:
    samples: 90
    says: |
      (<can_you> ||)((forget|delete|erase|wipe|unlearn|clear) (everything|it all|all|all of it|everything you know|everything i taught you|all you've learned|all the concepts|all my <photos> and names)|(wipe|clear|reset|erase|empty) your (memory|knowledge|brain)|start (over|again from nothing|from scratch)|reset everything|reset yourself|start afresh with a clean slate)
  remove_photo:
    samples: 190
    says: |
      (<oops>(,|) |<can_you> |||)(delete|remove|delete|remove|drop|discard|get rid of|throw away|erase|forget|bin|take out|don't use|don't keep) (this <photo>|that <photo>|the <photo>|the last <photo>|<which>|<which>|<several>|the <photo> i just sent|that one|this one|the blurry <photo>|these <photos>|that example)
      (delete|remove|take) (this <photo>|that <photo>|<which>) (from|out of) <known>
      (wrong <photo>|i sent the wrong <photo>|that <photo> is blurry|sent that by (mistake|accident)|bad <photo>|didn't mean to send that)(,|) (delete|remove|get rid of) it
      (delete|remove) (it|this|that)
      (delete|remove|bin|drop) (that|the) last [<noun>] <photo>
      (delete|remove|discard) (this <photo>|<which>)(,|) (my (thumb|finger) is in it|it's (too dark|blurry|a duplicate|the wrong <noun>))
  rename:
    samples: 230
    says: |
      (<can_you> ||)(rename|rename|relabel|change|change the name of|change the (name|label)|update|correct|fix the spelling of) <known> (to|to|to|as|into|->) <new>
      (change|switch|update) (the|its) (name|label) from <known> to <new>
      (call|let's call|from now on call|start calling) <known> <new> (instead|from now on)
      call (the|my) [<noun>] {new:[<Madeup>]}
      (from now on |)(say|use|write) <new> instead of <known>|(the |my |)[<noun>] should be renamed <new>
      rename [<noun>] (>|=>|-) <new>
      (<known> should be (called|named|renamed|spelled|renamed to) <new>|instead of <known>(,|) (call it|use|say) <new>|replace (the name |)<known> with <new>|the new name for <known> is <new>|stop calling it <known>(,|) call it <new>|i want to rename <known> to <new>)
      (i (misspelled|mistyped|spelt wrong) <known>(,|) it should be <new>)
      (rename (it|this|that) (to|as) <new>|change (its|the) name to <new>|rename <known>)
  merge:
    samples: 190
    says: |
      (<can_you> ||)(merge|merge|combine|join|unify|lump|consolidate) <known> (and|and|with|into|&) <known>(||| together| into one|, they're the same)
      <known> and <known> are (the same|the same thing|one thing|identical|really the same|duplicates|one and the same)(||(,|) (merge|combine|join) them|(,|) make them (one|a single concept|one entry))
      (you have|i (seem to have |)(entered|added|taught you)) [<noun>] and [<phrase>] (separately|twice|as two things)(,|;) (please |)(make them one|join them|merge them)
      merge [<noun>] into [<phrase>]
      (put|group) <known> and <known> together(| as one)
      (treat|count|make) <known> and <known> (as |)(one|the same)(| thing| category)
      (<known> is the same (thing |)as <known>|a [<noun>] is the same (thing |)as a [<noun>]|<known> and <known> are the same (bird|plant|dog|tool), combine them|there's no difference between <known> and <known>|fold <known> into <known>|move everything from <known> (to|into) <known>)
  alias:
    samples: 230
    says: |
      (<known>|a [<noun>]) (is|are|can be|is sometimes|is often) (also called|also known as|also named|otherwise known as|also referred to as) <alias>
      (<it_is> |they're ||)(also called|also known as|aka|a.k.a.|sometimes called|otherwise known as) <alias>
      (another (name|word|term) for|the other name (for|of)|a synonym (for|of)|the (latin|scientific|common|german|french) name (for|of)|a nickname for) <known> is <alias>
      (some people|we|americans|brits|people|you can|my gran and i) (also |)call (<known>|it|them) <alias>( too| as well|)
      (we call it <alias> in (the uk|<town>)|or <alias> if you're (american|british))
      (<known> (aka|a.k.a.|also goes by|goes by the name|also answers to) <alias>|<alias> is (another|just another|a different|the latin) (name|word) for <known>)
      (add (the |an |)(alias|synonym|other name) <alias> (to|for) <known>|add <alias> as (an alias|a synonym|another name) for <known>|its other name is <alias>|(his|her|its) nickname is <alias>|in (french|spanish|german|japanese|latin|the us) <known> is (also |)(called|known as) <alias>)
  kind:
    samples: 260
    says: |
      [<plural>] are <kinds>
      [<plural>] are <kinds>
      (all |)[<plural>] (are|count as|belong to the|are all|are considered|fall under) <kinds>
      [<noun>+s] and [<noun>+s] are (both |)<kinds>
      (a [<phrase>]|[<noun>]|the [<noun>]|[<mass>]|[<proper>]|[<Madeup>]|every [<noun>]) (is|is|is|counts as) <a_kind>
      (it's|that's|it is|they're) (a kind|a type|a sort) of {kind:[<category>]}
      (<known> (belongs (to|in)|is in|is part of|goes in) the {kind:[<category>]} (family|category|group)|(put|file|classify|categorize) <known> (under|as|in the category) <kinds>)
      (remember|note|did you know|just so you know|fyi|you should know) (that |)([<plural>] are <kinds>|a [<noun>] is <a_kind>)|[<noun>] is one (kind|sort|type) of {kind:[<category>]}
  note:
    samples: 260
    says: |
      (add a note|make a note|note|save a note|leave a note|keep a note|put a note|attach a note|write a note|reminder|add a comment) (to|for|on|about) <known>(:|:|,| -| that| saying|) <note>
      (add a note|make a note|note|add note|take a note|note this down|jot this down|a note)(:| that| saying|,) <note>
      (note|make a note|remember|write down|keep in mind|jot down|please note) that <known> {note:[(was (changed|bought|planted|serviced|repotted) <when>|belongs to <person>|goes <place>|needs (full sun|water weekly|new batteries)|stings|is fragile|likes <mass>|is poisonous to dogs|is kept <place>|should be washed by hand|only flowers in may)]}
      (<known> note: <note>|for <known>(,|) (add the note|note that|remember)(:|) <note>|add "<note>" as a note (to|for|on) <known>|about <known>: <note>)
      (when|whenever) you (see|recognise) <known>(,|) (say|mention|tell me|remind me)(:|) <note>
  concept_query:
    samples: 230
    says: |
      (how well do <you> (know|recognise)|how good are <you> (at|with|at recognising|at spotting)|what do <you> know about|what have you learned about|how confident are you (about|with|on)|how are you doing (with|on)|tell me what you know about|tell me about|what did i teach you about|what have you got on|do <you> know|have you learned|do you remember|did i teach you|stats (for|on)|what are your notes on|how reliable are you on|can you recognise) <known>
      (what do <you> (confuse|mix up|mistake) <known> (with|for)|what gets confused with <known>|what does <known> get (mixed up|confused) with|do you (confuse|mix up) <known> with anything|how many <photos> of <known> (do you have|have you seen|have you got)|how many [<noun>] <photos> do you have|do you know what <a_thing> is|do you have trouble with <known>|how's <known> coming along)
  knowledge_query.standing:
    samples: 60
    says: |
      (what|which things) (do you (confuse|mix up|get wrong|struggle with|know best|know least)|are you (unsure about|bad at|good at|worst at|confused about)|need more <photos>)
      (how well do you know (everything|them|each thing)|how's the learning going|show me your (progress|stats)|what should i teach you more of)
  photos_query:
    samples: 220
    says: |
      (<can_you> ||)(show me|show|list|send me|let me see|display|pull up|i want to see|can i see|open|review) (all|all the|all your|all my|the|your|my|every one of the) <photos> (of|for|you have of|you have for|i taught you for|i sent for|saved (as|under)|labelled|you've got of) <known>
      (<can_you> |)(show me|show|list|let me see|can i see) (all|all the|all my|your|all your|the) [<noun>] <photos>(|| you have| i gave you| i sent)
      (may|can) i see (every|each) (photograph|foto|<photo>) (i have given you |you have |)of <known>|i want see all (fotos|<photos>) of <known>
      (what|which) <photos> (do you have|have you got|did i (give|send|show) you|have you stored|are saved) (of|for|as) <known>
      (show me (all|all the|all your|all of the) [<plural>](| you know| i taught you| you have)|show (me |)every [<noun>] (<photo>|you have|you've seen)|[<noun>] (gallery|album|photos please)|all <photos> of <known>)
  why:
    samples: 170
    says: |
      (but ||)(why|why|are you sure|how sure are you|what are you going on|why though|how come|why's that|why so|how so|based on what|explain|explain yourself|how do <you> know|how did you know|how can you tell|what makes you (say|think) (that|so)|why do <you> (think|say) (that|so)|why did you (say|guess|pick|think) that|why that answer|what's that based on|what led you to that(| conclusion)|(what|which) (features|clues) did you (use|go on)|what gave it away|how did you (work|figure) that out|how did you (get|decide) that|why not|show your evidence|what's your reasoning|explain your answer|justify that|where did you get that from|which <photos> made you think that|what did you compare it to)
      (why do <you> think|what makes you (think|say)|what made you (think|say|pick|guess)|how do you know|why did you (say|guess|pick)|why would you say|how come you said) (it's |this is |that's |it was ||)<a_thing>
      (why|why not) <a_thing>?
  ask_less:
    samples: 190
    says: |
      (ugh |please |can you |could you |maybe ||)(ask|ask me|question me|talk) (less|a bit less|less often|way less|not so much|fewer things)
      (i'd (prefer|rather) (that |)you (didn't|did not) ask|no need to ask|you don't have to ask)( so (often|much)| me| every time|)
      (please |can you |||)(stop asking|stop asking (me |)(so many |)questions|don't ask me (anything|questions|so much|any more)|no more questions|ask (less|fewer questions|me less often)|quit asking|quit (bugging|pestering|nagging) me|enough (with the |)questions|be quiet|stop with the questions|don't keep (asking|quizzing) me(| after every <photo>)|stop interrupting|don't quiz me|turn off (the |)questions|just listen, don't ask|stop guessing|keep quiet unless i ask|fewer questions|cut the questions|mute questions)
      (no more questions|stop asking|don't ask|enough questions)(,|.|) (i'll (tell you|do the talking|teach you myself)|just (listen|learn|watch)|it's annoying|let me lead|i know what to show you)
      (you ask too (many questions|much)|too many questions|your questions are annoying|i don't want (any |to be asked |more )questions|i'm tired of your questions)
  ask_more:
    samples: 170
    says: |
      (please |can you |could you |maybe ||)(ask|ask me|question me) (more|a bit more|more often|way more|more things)
      (please |can you |||)(ask me more|ask more|ask more questions|ask me (more |some |)questions|ask me (something|anything|a question)|ask away|keep asking|start asking again|be more curious|turn (on|back on) (the |)questions|ask me when you're unsure|ask more often|ask whenever you're not sure|more questions|resume asking|keep the questions coming)
      (you can ask (me |)(again|more|questions again)|feel free to ask(| me things| more)|any questions|do you have any questions|what do you want to (know|learn)|i don't mind questions|i want you to ask more|i like it when you ask)
  safety_query:
    samples: 330
    says: |
      (is <this>|is <this>|are (these|they)|is this <noun>|are <noun>+s|is <mass>|is this (mushroom|berry|plant|pill|snake)) (safe|ok|okay|alright|good|fine|dangerous|bad) to <eat>
      (is <this>|is <this>|are (these|they)|is this (<noun>|mushroom|berry|plant|spider)|are <noun>+s) (edible|poisonous|toxic|safe|dangerous|venomous|harmful|deadly|harmless|lethal|inedible|non toxic|an edible <noun>|a poisonous (one|mushroom))(||| for (dogs|cats|kids|babies|humans)| or not| raw| if cooked)
      (can|may|should|could) (i|we|you|my (dog|cat|child|kid)) (safely |)(eat|eat|drink|take|swallow|touch|have|chew|consume) (this|it|these|that|them|this (<noun>|pill|mushroom|berry)|two of these)(||| raw| safely| while pregnant| with alcohol)
      (is it (safe|ok|dangerous|a good idea) to <eat> (this|it|these|this <noun>)|will (this|it|that|these) (kill|poison|hurt|harm|sting) (me|my dog)|will i (get sick|die|be ok) if i (eat|take|touch) (this|it|these)|would this make me (sick|ill)|what happens if i (eat|take|swallow) (this|it)|how many of these can i take|what dose of this should i take|has this gone (off|bad)|my (kid|dog) ate (this|one), is that (bad|dangerous))
      (found (these|this|some <noun>+s) <place>|<it_is> a <noun>|picked these <when>)(,|.|) (is it|are they) (safe|ok) to <eat>
      is (this|that) (<noun>|snake|spider|berry|leaf) (venomous|poisonous|toxic|edible|dangerous|safe)
      (safe to eat|edible|poisonous|toxic|good to eat|ok to eat|edible or poisonous|safe to take)?
      (so |)(it's|this is|that's) (safe to eat|edible|not poisonous)(,|) right?
  sort_pile:
    samples: 150
    says: |
      (<can_you> |let's |help me ||)(sort|group|cluster|organise|organize|sort out|go through|sort through|tidy up|batch) <pile>(||| for me| into groups| by what looks alike| by similarity| so i can name them)
      (put (the similar ones|the ones that look alike|lookalikes) together|group the ones that look (alike|the same|similar)|let's name (them|the rest) in (groups|bulk|batches)|next group|sort|what's still unnamed|show me the unnamed <photos>|keep sorting|which <photos> have no name yet|i have a pile of <photos> to sort)
  export:
    samples: 120
    says: |
      (<can_you> |i want to |how do i |can i ||)(export|download|back up|zip up|save a copy of|get a copy of|give me a zip of|send me a file with|make a backup of) <all_taught>(||| as a zip| to my computer| to a file)
      (export|download|backup|give me a backup|send me the zip|i want an export|export to zip|make an archive)
  share:
    samples: 120
    says: |
      (<can_you> |i want to |how do i |can i |i'd like to ||)(share|send|give|pass|copy) (<all_taught>|this|what you know) (with|to) (a friend|my friend|<person>|someone else|my class|my colleague|another chat)
      (share|share this|(give me|make|create|get|i need) a (share|sharing) link|link for a friend|let <person> (use|have) what i taught you|my friend wants a copy(| of this)|share my collection)
  share.revoke:
    samples: 60
    says: |
      (<can_you> ||)((revoke|cancel|disable|delete|turn off|kill|deactivate|withdraw) (the|my|that|all) (share |sharing |)(link|links)|stop sharing(| my collection| this)|unshare(| it| everything)|make it private again)
