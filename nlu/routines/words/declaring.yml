# How people name a routine, or give its trigger. Model-written.
# In "named" and "heading" the name follows the wording; elsewhere it is the group `name`.
routine: routine|procedure|skill|trick|command|task|sequence|habit|ritual|checklist|shortcut|macro
a_routine: (?:(?:a|an|the|my|this|our|your|another|one) )?(?:(?:new|next|little|quick|short|simple|small) ){0,2}@routine
i_want: |
  i (?:want|would like) that you|(?:i|we) (?:want|need|wanna|would like|will|am going|have)(?: to)?|i'?d (?:like|love)(?: to)?|i'?ll
  i'?m (?:going to|gonna)|let me|let'?s|let us|we(?:'?ll| will| can)?|you can|you should|i
  (?:can|could|would|will) (?:you|u|i|we)(?: please)?|please|pls|i (?:want|need) you to|i'?d like that you|time to
  i'?d like you to|today (?:i'?ll|i will|we'?ll|we|you'?ll|you will|i)|you(?:'?ll| will)
offer: |
  (?:@i_want )?(?:(?:teach|show|tell) (?:you|u|ya)|explain(?: to you)?|learn|create|make|add|define|set up|save|remember|have|got|(?:do|try|start)(?= a new))
  here'?s|here is|this is|that'?s|that is|@i_want|time for
it: |
  (?:this|that|the) (?:whole |new )?(?:@routine|one|thing)|all (?:of )?(?:this|that)|these steps|the following
  it|this|that
named: |
  (?:@offer )?(?:@a_routine|something(?: new)?|one)(?: for you)?[,.:]? (?:(?:that |which |it )?is |it'?s |its )?(?:called|named|titled|(?:i|we) call)
  (?:@i_want )?(?:call|name) @it(?!,)(?: as)?
  (?:@i_want )?(?:(?:save|remember|learn) @it (?:as|under)|(?:store|keep|know|refer to) @it as(?! \w+ as))(?: the name(?: of)?)?
  (?:(?:here|this)(?: is|'?s) )?what i mean by|how do (?:you|i|we)|give @it the name
  (?:@i_want )?save as|(?:@it (?:is|will be|should be)|(?:it|that)'?s) (?:called|named|known as)
  (?:(?:that|this|it)(?: is|'?s)|which is) what (?:i|we) (?:call|mean by)|which (?:i|we) call
  (?:the |its |it'?s |@routine )?name (?:(?:of|for) @it )?(?:is|will be|should be)|(?:@routine )?name(?=:)
  (?:when(?:ever)?|if|every time|each time|any ?time|next time) (?:i|we|someone) (?:say|says|type|write|text|send(?! you| u | an? @photo)|shout|ask(?: you)? (?:for|to)|tell you(?: to)?)(?: the words?)?
  (?:(?:that|this|here)(?: is|'?s)|which is) (?:how|the way) (?:to|you|u|we|i|one)(?: (?:can|should))?
  (?:that|this)(?: is|'?s) (?:all )?(?:it takes|(?:what )?you (?:do|need)) (?:to|for)
  (?:@offer|do you know) (?:how|the way) (?:to|you|we|i)|(?:@i_want )?teach (?:you|u) to
  @offer @a_routine (?:for|to)(?! (?:me|you|us)\b)|(?:@offer )?(?:the )?steps (?:for|to)|my @routine for
named_before: |
  (?:that|this)(?: is|'?s) what (?P<name>[^,.;:\n]{1,60}?) (?:means|is)
  (?:that|this)(?: is|'?s) (?:my|the|our) (?P<name>[^,.;:\n]{1,60}?) @routine
heading: |
  (?:in order|so as|if (?:you|i|we) (?:want|need|wish)|when (?:you|i|we) (?:want|need|have)) to
  (?:the way|how) (?:to|you|i|we)|it(?:'?s| is) (?:easy|simple) to|(?:in|during)(?= [\w ]{1,40} routine)|to|(?:when it'?s |when it is )time (?:for|to)|for
  (?:@offer )?@a_routine(?: for you)?(?:[:,]| -| for| to| is)?|(?:@i_want )?(?:teach (?:you|u)|define|learn)
  (?:the )?(?:steps|instructions|recipe) (?:for|to|of)|by
means: |
  (?:just |simply |basically |always |i )?means?(?: that| to| this| the following)?|stands for|is short for
  consists (?:of|in)|involves|requires|is (?:when|where|done by|made of|defined as|as follows)
  (?:is|goes|works) (?:like (?:this|so)|as follows|this way)|should (?:do this|be|mean)|will be|equals
  is (?:simple|easy|this|(?:a|my) (?:new )?@routine(?: where| that| in which)?)|has @number (?:steps|parts)
  (?:is|goes|works)(?=[:,])|=+>?|->|→
defined: (?P<name>[^,.;:!?\n]{1,70}?),? ?(?<!\w(?=\w))@means(?!(?<=\w)\w)
titled: |
  (?P<name>[^,.;:!?\n]{1,60}?)(?::(?!.*@means )| [-–—] |\n| @is_done)
is_done: |
  (?:is|are|should|as)(?= @lead | @verb | @gerund | @skill_opening|:)
done_by: (?:you|we|i) (?:can )?(?P<name>@verb [^,.;:\n]{1,50}?) (?:by(?= \w+ing)|like this|as follows)
purpose: (?:in order to|so as to|so (?:that )?(?:you|we|i) can|if you want to|to|for)
# What a name never runs into.
after_name: |
  @means|@is_done|by the way|btw|(?:and|,) (?:it|then|you)|and(?= @skill_opening)|then|first(?:ly)?(?! aid)|just|simply|please|pls|thanks|thank you
  (?:you|u|we|i)(?= (?:@modal|@verb|first|just|will))|(?:you|i)'(?:ll|d)|it (?:means|should|goes|is)|if|where|which
  that (?:will|should|\w+s)|in which|all you|for (?:each|every)|while|until|from now on|ok|okay|do (?:this|the following)
name_opening: |
  to|how to|an?|the|my|our|your|(?:new )?routine(?: called| named)?|called|named|simply|just|so|doing(?= (?:a|my)\b)
name_ending: please|for me|from now on|by the way|btw|ok|okay|too|then|properly
seeing: |
  (?:(?:do |happen to |ever )?(?:see|spot|recogni[sz]e|notice|detect|identify|find|catch sight of))(?: (?:a|the) (?:photo|picture|pic) (?:of|with))?
  (?:get|receive|are shown) (?:a|an|any) (?:photo|picture|pic|image) (?:of|with)
whenever: when ?ever|when|every ?time|each time|any ?time|as soon as|(?:the )?next time|the moment|once
triggered: |
  (?:@whenever|if)(?: that)? (?:you|u) @seeing|(?:on|upon) (?:seeing|spotting|recogni[sz]ing)
  (?:@whenever|if) (?:i|we) (?:show (?:you|u)|send(?: you| u)?(?= \w+ @photo))(?: (?:a|an) @photo (?:of|with))?
  @whenever (?:a|the|my) @photo (?:shows|has|contains|is of)
triggered_before: |
  (?:@whenever|if) (?P<name>@determiner [^,.;:\n]{1,40}?) (?:shows up|appears|turns up|is (?:seen|recogni[sz]ed|spotted)|is(?= in a @photo))(?: @in_a_photo)?
in_a_photo: (?:in|on) (?:a|the|any|my|one of my) @photo+s?|again|anywhere
greeting: |
  (?:hi|hello|hey|hiya|heya|yo|howdy|dear|good (?:morning|afternoon|evening|day))(?: there| again)?(?: (?:my )?(?:tutee|friend|bot|buddy|robot|mate))?
  ok(?:ay)?|so|well|al+ ?right|right(?=,| so)|um+|uh+|hmm+|oh|now|tutee|listen(?: up)?(?=[,.:!])|please|pls|also|and|from now on
  (?:remember|note)(?: that| this|(?=[:,]))|by the way|btw|one more thing|basically|in (?:the )?future|for future reference
chatter: |
  (?:many )?thanks?(?: you| u)?(?: (?:so|very) much| a lot| in advance)?(?: tutee| friend)?|thx|ty|cheers|please|pls
  (?:that|this|it)(?: is|'?s) (?:it|all|everything|(?:really |very |quite |pretty )?(?:easy|simple))|got (?:it|that)|ok(?:ay)?
  (?:you(?:'?re| are) )?done|easy|simple|understood|understand|bye|the end|good luck|makes? sense|that'?s the @routine
  @greeting|(?:@offer )?(?:@a_routine|something(?: new)?|(?:a )?(?:new|another) (?:one|thing))(?: for (?:you|me)| today)?|(?:can you |please )?(?:remember|learn|save) @it(?: please)?
  (?:it )?(?:goes|works|is) like this|here'?s how(?: it (?:works|goes))?|(?:here are )?the steps(?: are)?|steps|like this|as follows
  (?:do )?(?:this|the following|these steps)|here'?s what (?:to|you) do|how are you|is that (?:clear|ok)|\W*
# What joins a name to its steps.
linking: |
  @is_done|(?:(?:and )?(?:it|that|this|which) )?@means|(?:it|that|which) (?:should|will|must|has to)|where|in which|that(?= \w+s )|by the way|btw
  (?:all|what) you (?:have to |need to |should |must )?do is|(?:you )?do (?:this|the following)(?=[:,.\n])|the steps are|steps(?=:)
  (?:for|in) (?:it|this|that)(?: one)?(?=,| you)|to do (?:it|this|that|so)|it'?s(?= just)|like this|as follows|routine
light_gerund: making|doing|getting|taking|going|having|preparing|baking|brewing|changing|boiling
announcing: |
  @greeting|@named|(?:that|this)(?: is|'?s)|(?:@i_want )?(?:teach (?:you|u)|define|learn)(?: that)?
  (?:in order |the way |how )?to|for|by|(?:@offer )?(?:an? |the |my )?(?:new )?routine(?: for| to)?(?= \w)
summing_up: |
  (?:[,.;!\n]|-| and) ?(?:and )?(?:@it|which)(?<!\bit)(?: is|'?s| will be| would be| makes) (?P<name>[^,.;:!?\n]{1,50})(?:[,.! ]{1,3}thank[\w ]{0,16})?[.! ]*$
not_a_name: |
  it|this|that|which|(?:do )?(?:it|this|that|so)|you|start|begin|finish|@routine|me|(?:@whenever|if) .*|(?:and|then)(?: .*)?|@skill_opening .*|(?:that|it) (?:just )?\w+
not_a_title: 'name|@chatter|@lead|(?:@lead )?(?:@control|say|tell|remind|repeat)\b.*|(?:i|it|this|that|here|there)\b.*|.* @times'
takes_to: me|us|have|has|need|needs|want|sure|remember|forget|you|how|time|like|going|try|ready|it's
control: '@then|@if|@else|@until|@while|@meanwhile|@each|@repeat|@before|@after|@again(?= @until| @times)'
# Talk about the teaching, which only looks like a step.
aside: |
  (?:@i_want )?(?:teach (?:you|u)|explain|show you|tell you|learn)|let me (?:know|explain|show|teach|tell)|listen(?: up| carefully)?(?!\w| \w)
  pay attention|hope|i (?:hope|think|know|love|like|hate|always|keep|usually|often|do this|use this|have|got)|thank|good|here|take your time
remark: |
  @aside|i(?:'?m|'ve| am| was)|it(?:'?s| is| helps| will| was)|that(?:'?s| is| way| helps| would)|this (?:is|helps|one)|sorry|because|my \w+ (?:is|are|loves?|likes?)
plain_when: (?:if|when) (?!(?:you|u) ever)\w+
