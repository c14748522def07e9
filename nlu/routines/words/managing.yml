# How people change a routine and ask for one. Model-written.
small: |
  one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen
  sixteen|seventeen|eighteen|nineteen
tens: ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety
ordinal: first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth
so_often: once|twice|thrice
number: |
  [0-9]{1,9}|@tens[ -]@small|@small|@tens|(?:a )?(?:couple|few)(?: of)?|several
  (?:a )?(?:dozen|hundred|thousand|million)
times: |
  @number (?:more )?times?|@so_often(?! more| again)|x ?[0-9]{1,9}|[0-9]{1,9} ?x

figure: '[0-9]{1,3}(?:\.[0-9]{1,3}){0,8}|@small'
place: |
  (?:(?:step|number|line|item|no\.?) ?)?#?(?:@figure)
  (?:the )?(?:@ordinal|last|final|[0-9]{1,3}(?:st|nd|rd|th))(?: (?:step|one|line|item))?
places: (?:steps |lines )?@place(?:(?:,? and |, ?| ?& ?| to | through | ?- ?)@place){0,20}
# A step may also be picked by its words.
target: '@place|(?:the )?.{1,60}?'
edit_opening: |
  no|nope|ok|okay|yes|oh|hmm|wait|sorry|actually|almost|nearly|but|and|also|now|then|please|just
  (?:can|could|would|will) you|let'?s|i want (?:you )?to|i'?d like (?:you )?to|tutee|not quite
edit_ending: please|instead|thanks|thank you
this_routine: it|this|that|(?:the|this|that) (?:routine|one)
rename: |
  (?:call|name|rename|title) @this_routine(?: to| as)?:? (?P<name>.+)
  (?:rename(?: to| as)|save @this_routine (?:as|under)|(?:change|set) (?:the|its) name to):? (?P<name>.+)
  (?:(?:the|its) name (?:is|should be)|it(?:'?s| is| should be) (?:called|named)|name:) (?P<name>.+)
drop_verb: drop|delete|remove|skip|cut|scrap|lose|erase|forget|take out|leave out|get rid of|omit
drop_trigger: '@drop_verb (?:the |its )?trigger|no trigger'
set_trigger: |
  (?:(?:change|set|make) the trigger(?: to)?|the trigger (?:is|should be)) (?P<thing>.+)
  (?:run|start|do|trigger) @this_routine when(?:ever)? you (?:see|spot|recogni[sz]e) (?P<thing>.+)
drop: |
  (?:@drop_verb|without|(?:i |we )?don'?t (?:need|want|do)) (?P<at>@places)
  (?:take|leave) (?P<at>@places) out
  @drop_verb (?P<about>(?:the .{1,60} (?:step|part|bit)|the (?:step|part|bit) .{1,60}))
  (?:drop|remove|skip|take out|leave out) (?P<guess>the .{1,60})
swap: |
  (?:swap|switch|exchange|flip) (?:steps )?(?P<at>@place) (?:and|with|&|for) (?P<to>@place)(?: a?round)?
move: |
  (?:move|put|do) (?P<at>@place) (?:to )?(?P<where>@where)
  move (?P<at>@target) (?:to )?(?P<where>@where)
  move (?P<at>@place) (?:(?P<where>up|down)|(?P<where>to (?:position )?(?P<to>@place)))
where: |
  (?:just |right )?(?:before|after|above|below) (?P<to>@place|the .{1,40}?)
  between (?:steps )?(?P<to>@place) and @place|as (?P<to>@place)
  (?:(?:at|to|in) )?the (?:very )?(?:start|beginning|top|front|end|bottom)|first|last
at_start: start|beginning|top|front|first
in_front: before|above|as
recount: |
  (?:make|do|repeat|run|change|set) (?P<at>@place) (?:to |repeat |run )?(?P<times>@times)
  (?P<at>@place) should (?:be|repeat|run|happen) (?P<times>@times)
  (?:in )?(?P<at>@place)[,:]? (?:make it |do it )?(?P<times>@times)
  (?:(?:make|do|repeat|change) (?:it|that) (?:to )?)?(?P<times>@times)(?:,? (?:not|instead of) (?P<old>@times|@number))?
  make (?:it|that) (?P<times>@number)(?: questions)?(?:,? (?:not|instead of) (?P<old>@number))?
  change (?P<old>@times) to (?P<times>@times|@number)
  (?:change|set) the (?:count|number|repeats?)(?: (?:in|of) (?P<at>@place))? to (?P<times>@times|@number)
reword: |
  in (?P<at>@place),? (?:change|replace) (?P<old>.{1,60}?) (?:to|with) (?P<new>.+)
  (?:change|replace) (?P<old>.{1,60}?) (?:to|with) (?P<new>.{1,200}?) in (?P<at>@place)
replace: |
  (?:replace|change|swap|switch|set|edit) (?P<at>@place)(?: (?:with|to|by|for|into):?|:) (?P<new>.+)
  (?P<at>@place) (?:should be|must be|is now|becomes|should):? (?P<new>.+)
  (?:instead of|make) (?P<at>@place)[,:]? (?P<new>.+)
reword_anywhere: (?:change|replace) (?P<old>.{1,60}?) (?:to|with) (?P<new>.+)
add_verb: |
  (?:add|insert|append)(?: (?:a|another|one more) (?:new )?step(?: to)?)?
add: |
  @add_verb (?P<where>@where)[,:]? (?P<new>.+)
  @add_verb:? (?P<new>.+?),? (?P<where>(?!first|last)@where)
  (?P<where>(?:before|after) (?P<to>@place)|at the (?:start|beginning|end))[,:]? (?:@add_verb:? )?(?P<new>.+)
  @add_verb:? (?P<new>.+)

asking: |
  hey|hi|hello|ok|okay|so|now|right|and|then|please|pls|tutee|just|go ahead and|quickly|again
  (?:can|could|would|will|shall) (?:you|we)|let'?s|let us|(?:it'?s |it is )?time to
  i(?: want| need|'?d like| would like)(?: you)? to|i(?:'?m| am) ready to|help me(?: to)?
  how about
running: |
  (?:run|go|run me|walk me|take me|talk me|guide me) through|kick off|fire up|carry out|go with
  (?:it'?s |it is )?time for|i(?:'?m| am) ready for
  run|do|start|begin|launch|perform|execute|play|follow|repeat
asked: please|pls|now|again|for me|for us|thanks|thank you|tutee|once more|one more time|today
hollow: |
  a|an|the|my|our|your|some|me|us|for|of|to|that|routine|routines|procedure|thing|usual|s
  called|named
