# How people word steps, and what joins them. Model-written.
modal: |
  (?:have|need|got|ought|are|want) to|must|should|shall|will|can|could|gotta|need|are going to
lead: |
  (?:@offer )?@a_routine (?:that|which|where)|it (?:should|will|must|has to)|it(?= (?:lists|says|shows|asks|quizzes|tells|starts|reports|runs|reminds|identifies|gives))
  (?:you|u|we|tutee|one)(?:'ll|'ve)?(?: (?:@modal|just|first|then|also|simply|always|now))*
  (?:i (?:want|need|would like)|i'?d like) (?:you|u) to|(?:can|could|would|will) (?:you|u)
  i (?:@modal )?(?=@verb\b)|please|pls|plz|kindly|just|simply|also|always|now|maybe|go ahead and|and|but|so
  first(?:ly| of all| off| thing)?|second(?:ly)?|third(?:ly)?|to (?:start|begin|finish)(?: with| off)?(?=,)
  (?:start|begin|finish|end)(?: off| up)? by|by(?= \w+ing)|(?:make sure|be sure|remember|don'?t forget)(?: to| you)
  (?:the )?(?:first|next|last|second|third|final) (?:step|thing) is(?: to)?|(?:have|need) to|must|should|let'?s|to(?= @verb\b)
tail: |
  please|pls|plz|first|as well|too|afterwards?|after that|at the end|to finish|for me|and|then
  thanks|thank you|ok(?:ay)?|and (?:that'?s (?:it|all)|you'?re done|done)|instead|each time
spoken_tail: (?<=, )(?<!say, )(?:thanks|thank you)|please|pls|to me|out loud|aloud|at the end|afterwards|and|and that'?s (?:it|all)

then: |
  then|after (?:that|this|which)|afterwards?|finally|lastly|last of all|followed by|subsequently
  (?:once|when|after) (?:(?:that|this|it)(?: is|'?s)|(?:you|i|we)(?: are|'?re|'?m| am)) (?:done|finished|over)|when (?:done|finished)
  (?:next|last|later|after|second(?:ly)?|third(?:ly)?|(?:at|in) the end|to finish)(?=,? (?:@lead )?@verb\b|,? if)
if: (?:only |but )?if|in case|(?P<negated>unless)|when(?= (?:it'?s|it is) an? | you see )
else: |
  otherwise|or else|else|if not(?=,|:| then| @lead| @verb\b)|(?:for )?anything else|in (?:any|every) other case
  if (?:it|they|that|there)(?: is ?n'?t| is not|'?s not| are ?n'?t| are not| does ?n'?t| does not)(?=,|:| then| @verb (?!\w+ing)\w)
  if (?:it'?s|it is) (?:anything|something) else|if (?:you|i) don'?t(?=,)|if no(?=,)
until: until|untill|till|til|'til
while: while|whilst|as (?=(?:you|i) @verb\b)|at the same time as
meanwhile: (?:at the )?same time|meanwhile|in the meantime|simultaneously|in parallel|(?:while|as) (?:(?:you|i) do|doing|(?:you'?re|i'?m) doing) (?:that|this|so|it)|at once
before: before(?= (?:you|i|we) | @gerund)
after: after(?= (?:you|i|we) | @gerund)
gerund: (?!@not_a_gerund\b)\w+ing\b
you_know: |
  (?:that |which )?(?:you|u)(?:'ve| have)? (?:know(?: about| of)?|learn(?:ed|t)|recogni[sz]e|remember)|(?:that )?i(?:'ve| have)? (?:taught|shown|showed) you
each: |
  (?:for|with|go (?:through|over)) (?:each|every|all)(?: one)?(?: of)?(?: (?:the|my|your))?(?: (?:kind|type|sort) of)? (?P<kind>[\w'-]+(?: [\w'-]+)??) @you_know
  (?:for|go (?:through|over)) everything(?: @you_know)?
  for (?:each|every|all)(?: of)?(?: (?:the|my|your))?(?: known)?(?: (?:kind|type|sort) of)? (?!other)(?P<kind>[\w'-]+(?: [\w'-]+(?=[,:]))?)
anything: (?:single |known )?(?:things?|objects?|items?|ones?|concepts?)
repeat: |
  (?:repeat|do|loop)(?: (?:this|these(?: steps)?|the following(?: steps)?|the next part))? (?P<times>@times)
  (?P<times>@times)(?: in a row| over)?(?=[,:]| @skill_opening| @verb\b)(?:,? (?:do|repeat)(?: this| the following)?(?=:))?
  (?:do )?(?P<times>@number) rounds of
again: |
  (?:repeat|do|keep doing|keep repeating|keep going|continue|carry on|go on|keep at it)(?: (?:(?P<all>all (?:of )?(?:that|this|it)|(?:it|that|this) all|everything|the whole (?:thing|lot)|(?:these|those|the|all)(?: two| three)? steps|both)|this|that|it|so))?(?: again)?
count: |
  (?:for )?(?P<times>@times)(?: in a row| over| in total)?
keeping: |
  keep(?: on)?(?= @gerund)|continue(?: to)?(?= \w)|repeatedly|repeat(?= @gerund| @verb\b)
referring: it|its|them|one|this|that

photo: photo|photograph|picture|pic|image|snapshot|snap
me: me|us
skill_opening: |
  say|quiz me|test me|show me|tell me|remind me|ask (?:me|for)|identify|list (?:what|all|every\w*|the things)
  (?:start|give me|begin) a (?:lesson|quiz)|(?:report|show) (?:my )?progress|teach me
about: on|about|of|for|in|over|with|regarding|covering
subject_of: ' @about (?P<subject>.+)'
quiz: |
  (?:quiz+|quizz?es|test|drill|examine|question) @me(?: again)?@subject_of?|quiz(?: again)?(?: (?:on|about) (?P<subject>.+))?
  (?:(?:give|ask|set|make|do) @me |(?:do|start|run|make|begin|have|hold|ask|launch|give)(?: with)? )?(?:an? |one |another |the )?(?:(?:quick|short|little|new|more) )?(?:quiz question|quiz|question)@subject_of?
  (?:(?:give|ask) @me |(?:do|start|run|make|begin) )?(?:an?|one|another) (?P<subject>[\w -]{1,30}?) (?:quiz question|quiz|question)
  (?:test|check) my knowledge@subject_of?|give @me a test@subject_of?
questions: |
  (?:(?:ask|give)(?: @me)? |do |quiz @me with )?(?P<times>@number) (?:(?:quiz|more|quick) )?(?:(?P<subject>\w+) )??(?:questions|quizzes)@subject_of?
lesson: |
  (?:(?:start|begin|give|do|run|open|launch|teach|have|make|hold|kick off)(?: with)?(?: @me)? )?(?:an? |the |one |my )?(?:(?:quick|short|little|new) )?lesson@subject_of?
  (?:start|begin|give|do|run|open|teach)(?: @me)? (?:an?|the|my) (?P<subject>[\w -]{1,30}?) lesson
  teach @me(?: something| a bit)?(?: (?:about|on))? (?!how)(?P<subject>.+)|teach @me
standing: |
  (?:my |the |our |a |your )?(?:(?:current|quiz|overall|final|learning) )?(?:progress|scores?|results?|stats|statistics)(?: report| update| so far)?
  how (?:well )?(?:i(?:'?m| am)|we(?:'?re| are)) (?:doing|getting on|progressing)(?: so far)?|how (?:well )?i(?: did|'ve done| have done| scored)
  how (?:many|much) i got right|where i stand|what my score is
progress: |
  (?:tell|show|give|report|display|read|check|say|share|send|let @me know|update|print|sum up)(?: to)?(?: @me)?(?: (?:on|about|out))? @standing
  (?:my )?(?:progress(?: report)?|score)
knowledge: |
  (?:(?:all|everything|what|which)(?: of)?(?: the)?(?: (?:things|objects|items|stuff))?|(?:the |every )?(?:things?|objects?|items?|stuff)) @you_know(?: so far)?
list: |
  (?:list|name|recite|read)(?: out| off)?(?: for)?(?: @me)? @knowledge|tell @me(?: about)? @knowledge|(?:say|show(?: @me)?)(?= what) @knowledge
  list(?: (?:everything|them(?: all)?|all|(?:all )?(?:(?:your|the|my) )?(?:known )?(?:things|objects|items|concepts)))?
  (?:give|show|tell|make|read|send)(?: @me)? (?:a|the|your) list(?: of (?:@knowledge|(?:your |the |all )?things))?
pictured: |
  it|this|that|them|(?:the|my|this|that) (?:@photo|thing|object|item)(?: in (?:it|the @photo))?(?: i sen[dt](?: you)?)?
  what(?: it| this| that| the (?:thing|object|@photo))(?: is|'s)(?: of)?|what (?:is|'?s) (?:it|this|that)|what (?:you|u) (?:see|think it is)(?: in (?:it|the @photo))?
  what(?: is|'?s) (?:in|on) (?:it|(?:the|my) @photo)|what (?:it|the @photo) shows
identify: |
  identify(?: (?!yourself).{1,40})?|(?:recogni[sz]e|classify|name|guess) @pictured|look at (?:the|my) @photo
  (?:tell(?: @me)?|say|work out|figure out|find out|check|see|let @me know)(?= what) @pictured
ask_photo: |
  (?:ask(?: @me)?(?: for)?|request|prompt @me for|wait for|(?:get|take)(?=.* from me))(?: (?:an?|one|another|the|my))?(?: (?:new|next))? @photo(?: (?:of|from) .+)?
  (?:ask @me to|have @me|get @me to|make @me) (?:send|take|upload|show|share|snap)(?: you)?(?: (?:an?|one|another))? @photo(?: of .+)?
show: |
  (?:show|display|let @me see|(?:send @me|pull up|bring up)(?= \w+ @photo of))(?P<me> @me)?(?: (?:(?:an?|the|one|your|some) )?(?P<me>@photo+s?|example) of)? (?P<thing>.+?)(?P<me> to @me)?(?: again)?
  show(?P<me> @me)?
current: |
  it|them|that|this|one|each(?: one)?|(?:(?:that|the|this) (?:thing|one|object|item))|(?:its|an?|the|their) (?:@photo|example)|what it looks like
every_thing: |
  (?:(?:each|every|all)(?: of)?(?: the)? (?P<kind>[\w -]{1,30}?)|everything) @you_know|everything
not_a_thing: .* (?:to|at|@determiner) .*|(?:how|where|why|what|up|off|your|him|her|them) .*
say: |
  (?:remind|tell|warn|ask) @me (?P<not>not )?to (?P<text>.+)
  (?:remind|tell|warn) @me(?: that| about| of)?[,:]? (?P<text>.+)|(?:wish @me|let @me know(?: that)?|greet @me with) (?P<text>.+)
  (?:say|announce|shout|exclaim|(?:reply|respond|answer) with)(?: to @me| the words?)?[,:]? (?P<text>.+)
  (?:reply|respond|answer|write|print|tell|send @me)[,:]? (?P<text>["“].+)
speaking: say|tell @me|remind @me|warn @me|announce|shout|reply|wish @me
calling: |
  (?:(?:start|begin|finish|end)(?: off)? with|@running|call|use|trigger)(?: @routine)?
seen: |
  (?:it|this|that|the (?:@photo|thing|object|answer|result))(?:'?s| is| was| turns out to be| looks like)(?P<not> ?n'?t| not)?(?: (?:a @photo )?of)? (?P<thing>.+)
  (?:you|u) (?P<not>(?:don'?t|do not|can'?t|cannot) )?(?P<sure>see|spot|recogni[sz]e|identify|think it'?s|think it is) (?P<thing>.+?)(?: @in_a_photo)?
  (?:it|(?:the|my) @photo) (?P<not>(?:doesn'?t|does not) )?(?P<sure>shows?|contains?) (?P<thing>.+)
  there(?:'?s| is)(?P<not> no| not|n'?t)? (?P<thing>.+?) (?P<sure>in (?:it|the @photo))
  (?P<not>not )?(?P<thing>an? [\w-]+)
not_pictured: .*(?:day|weekend|night|morning|evening|time|bit \w+|little \w+|mess|match|emergency|turn)
counted: ' (?:on|with|at|in|to|against)(?! an? (?:day|week|row))'
any_subject: anything|everything|something|@knowledge|it|that|them
question_word: how|where|why|what
argument: '@determiner|@object|(?:up|down|on|off|out|in|away|back|over|for|to)(?= \w)|@number|until'
plain_command: |
  wait (?:until|for|@number)
  (?:(?:you|u) (?:@modal )?)?@verb (?:(?:up|down|on|off|out) )?(?:the|an?|my|your|some|it|them)
predicate: '@auxiliary|\w+s(?= \w+$|$)|see'
about_to_speak: |
  say|(?:tell|remind) @me(?: to| that)?
joining: to|so|but|first|second|one|now|by|i|too|always
causing: |
  .*\b(?:let|make|help|watch|have|until|so|sure)(?: @determiner)? \w+
# A keyword that belongs to the word before it.
holds_keyword: |
  wait @until|the till|(?:see|check|ask|know|even|as) if|a while|(?:something|anything|nothing|what|somewhere|everything) else
busy: (?:you|i|we)(?:'?re|'?m| are| am)|i|also
more_quiz: (?:@times )?(?:on|about)
more_shown: |
  (?:an?|the|my) (?!.*(?:quiz|lesson|score|progress))[\w-]+(?: [\w-]+)?
saying: |
  (?:say|(?:tell|remind) @me(?: to| that)?)(?: (?:my|your|its|the))?
going_back: '@again (?:@times|@until)'
elided: |
  (?:an?|one) (?:\w+ )?(?:quiz|lesson)|(?:my )?(?:score|progress)|@number questions
sure_argument: '@determiner|@object|(?:up|down|off|out|away|back)(?= \w)|(?:in|on) (?:the|an?)(?= \w+ (?:with|to|on|in)\b)'
summing: '@progress|@list'
studying: quiz|lesson|questions?|teach me
happening: the|my|it|they|it'?s|they'?re
