# Questions to Tutee about photos and about what it knows. Model-written.
rules:
  what_is: what is|what is|what's|whats|wat is|wats|what was
  quiz: quiz time|test|question|here's a test|let's see|pop quiz|next question|your turn|ok test time|let me test you|quick question
intents:
  label_query:
    samples: 620
    says: |
      <what_is> <this>
      <what_is> <this>(| called| then| here| exactly| supposed to be| in my hand| <place>)
      (what are|what're) (these|those|they|these things)(| called)
      (who is|who's|whos) (this|that|this one|in (this|the) <photo>)
      <what_is> (in|on|shown in) (this|the|my|that) <photo>
      <what_is> <which>
      what do <you> (see|think (this|it|that) is|call (this|that|it|these)|make of this|reckon this is|see here|see in (this|the) <photo>|think)
      (do <you> (know|remember|recall)|any idea|any clue|can <you> (tell|guess|say|see)|tell me|can you tell me|i wonder|guess|i'd like to know) (what (this|that|it|this one|this thing) is(| called)|what these are|who this is|what's in (this|the) <photo>|what's this)
      (do|can) <you> (recognise|recognize|identify|name|remember|know) (this|that|it|this one|these|this thing|this <photo>|this (plant|bird|tool|object))
      (<can_you> ||)(identify|name|classify|recognize|guess|id) (this|it|that|this one|these|this <photo>|this (object|plant|thing|bird))(| for me)
      (guess|you tell me|take a guess|have a guess|any guesses|your best guess|any ideas|give me your guess|make a guess|ring a bell|look familiar|seen this before|have you seen this before|this is what|this is a what|name it)
      (what|which) (kind of |type of |sort of ||)(plant|bird|animal|object|thing|tool|fruit|flower|shape|breed|species|tree|item|<noun>) is (this|that|it|this one)
      (what am i (holding|looking at|showing you)|what does (this|it|this <photo>) (show|look like)|what would you call (this|it)|what could (this|it) be|what might this be|how is this called|what's the name of (this|this thing|that)|what have we here|what have i got here|what it is|what this|what dis|wtf is this|what on earth is that|what the heck is this)
      <quiz>(,|:|!|.) <what_is> <this>
      (found|saw|spotted|got|i found|just found|there's) this <place>(,|.|) (<what_is> <this>|any idea what it is|what (part|plant|bug|thing) is it|do you know it)
      (can <you> tell|do <you> know|guess) which of my (cats|dogs|plants|tools) (this|it) is|which of my (cats|dogs|plants) is this
      (id|id please|identify|name please|need an id|can i get an id)
  label_query.again:
    samples: 110
    says: |
      (and|now|ok and|what about|how about|and what about|and now|try|now try|and how about) (this|this one|that one|these|<which>|this <photo>|here)
  confirmation_query:
    samples: 800
    says: |
      is <this> <a_thing>
      is <this> <a_thing>
      (please, |)is this the [<phrase>] (for|from|of) my (car|bike|kitchen|printer)
      is <this> <a_thing>(| too| as well| or not| then| here| <place>| by any chance| yes or no)
      is <this> (also|really|maybe|still|actually|not|another) (a |)[<phrase>]
      is <this> <a_thing>(,|) or <a_thing>
      (is <this> <a_thing>, <a_thing> or <a_thing>|<a_thing> or <a_thing>?|[<noun>] or [<noun>]|which is (it|this)(,|:) <a_thing> or <a_thing>|[<noun>] or not)
      are (these|those|they|these all|both of these) <things>
      is (<which>|this <photo>|the thing in (the|this) <photo>|this (plant|bird|object)|what i'm holding) <a_thing>
      (is this a <photo> of|does this <photo> show|does (this|it|that) look like|could (this|it|that) be|might this be|would you call (this|that)|would this be|does (this|that) count as|am i (holding|looking at)|isn't (this|that|it)|can this be) <a_thing>
      (do <you> (think|reckon|believe)|would <you> say|are <you> sure|can you confirm|am i right that|do you agree) (this is|it's|that's|it is) <a_thing>
      (can <you> (tell|check|see|tell me)|do <you> know|tell me|check|i wonder|let me know) (if|whether) (this is|it's|that's|this one is) <a_thing>(| or <a_thing>| or not)
      (do <you> see|can <you> see|is there) <a_thing> (here|in (this|the) <photo>|in this|in it)
      <it_is> <a_thing>(,|) (right?|isn't it|correct?|yes or no|true or false|no?|is it|am i right)
      (true or false|yes or no|<quiz>)(,|:) is <this> <a_thing>
      (this a|that a|is a|it a|this one a) [<phrase>]?
      (any chance|is it possible|is it true|you think|reckon|you sure) (that's|this is|it's) <a_thing>
  demonstration_query:
    samples: 560
    says: |
      show me <a_thing>
      (<can_you> |)(show me|show me|show|send me|find me|find|give me|display|pull up|gimme|show us) (a [<phrase>]|a [<phrase>]|<a_thing>|one [<noun>]|another [<noun>])
      (<can_you> |)(show me|send me|send|give me|find|show|get me|bring up) (a|one|another) (<photo>|example) of <a_thing>
      (<can_you> |)(show me|send me|give me) a [<phrase>] <photo>
      (what does|how does|what do you think) <a_thing> (look like|look|looks like)
      what do [<plural>] look like
      (what's|what is) a [<noun>]
      (an |)example of a [<phrase>] (please|pls)|(let's|lets) see a [<phrase>](| then)
      (<can_you> |)show me (what|how) <a_thing> looks(| like)
      (i want to see|i'd like to see|let me see|can i see|lemme see|may i see|let's see|i wanna see) (a <photo> of ||)<a_thing>
      (do <you> have|have you got|got) (a|an) (<photo>|example) of <a_thing>
      (show|show me|gimme|pull up|bring up|display) <bare>
      show me (your best|your favourite|one of your|any|a good|a typical) [<noun>]
  demonstration_query.among:
    samples: 360
    says: |
      which (of these|of them|of those|one|one of these|<photo>|of the two|of these <photos>|of the three|) (is|is|shows|has|looks like|do you think is|would be|looks most like) <a_thing>
      which (of these|ones|of them|<photos>) are <things>
      (<can_you> |)(pick|pick|pick out|choose|select|point to|point out|spot|find|identify) (the [<phrase>]|the [<phrase>]|the [<plural>]|the one that is a [<phrase>])(|| from these| among these| here| in these <photos>)
      (choose|pick|find) the (<photo>|one) with the [<phrase>]
      which (one |)is <bare>(,|) <digit> or <digit>
      (where is|where's) the [<phrase>](| here| in these)
      (is (any|one|either) of (these|them) <a_thing>|are any of these <things>|is there <a_thing> among these)
      (tell me|show me|do you know|can you tell) which (one|of these) is <a_thing>
      (out of|of|from|among) these(,|) which (one |)is <a_thing>
  demonstration_query.again:
    samples: 60
    says: |
      (<can_you> |)(show me|show|give me|send me) (another|another one|one more|a different one|one|an example|more)
  knowledge_query:
    samples: 300
    says: |
      what (do|did) <you> (know|know|remember|learn|recognise|recognize)(|| so far| now| already| today| by now| at this point)
      what (have|'ve) <you> (learned|learnt|been taught|got|memorized|picked up)(|| so far| from me| until now)
      what (have i|did i) (taught|teach|shown|show) <you>(| so far| already)
      (what|which|how many) (things|objects|concepts|stuff|names|items|words|categories|classes|labels) (do <you> know|have you learned|can you (recognise|identify|name)|did i teach you|do you have|are in your memory)
      (<can_you> |)(list|tell me|show me|show|give me a list of|name|summarize) (everything|all|all the things|what|the things|all the stuff|all the objects) (<you> know|you've learned|you have learnt|i taught you|you can recognize)
      (<can_you> |)(list|show|show me) (your|all|the|my|all your|) (concepts|knowledge|vocabulary|labels|categories|classes|things)
      (run|take|walk) me through (all |)(the names|the things|everything) you know
      (list|list all|list everything|what can you (recognise|recognize|identify)|do you know anything(| yet)|what's in your (memory|brain|head)|how much do you know|what else do you know|have you learned anything|inventory)
  help:
    samples: 200
    says: |
      (help|help me|i need help|help please|instructions|commands|menu|options|i'm lost|i'm confused|how to use|tutorial|what now|now what|any tips|usage|halp)
      how (does this work|do you work|do i use (this|you|this bot)|do i teach you(| something| things| a new thing)|do i start|can i (teach|quiz|test|train|correct) you|does this (bot|thing) work|do i get started|to teach you|does teaching work)
      what (can you do|can i (do|say|ask)(| here)|do i do(| now| here| next)|should i (do|send|say)(| now| next)|are (the|your) commands|is this (bot|app) for|am i supposed to do|are my options|commands are there|do you do)
      (<can_you> |)(explain|tell me|show me) (how this works|how to (use|teach) you|what you can do|the commands|what to do)
      (what does (undo|merge|forget|export|sort) do|can you (undo|rename|merge|forget|delete) things|how do i (rename|merge|delete) (something|things|a name))
      i (don't know|dont get|don't understand) (how this works|how to use this|what to do)
