# Plain English that the other patterns are made of. Model-written.
owner: a|an|the|my|our|your|some|this is|that is|one of my
determiner: an?|the|my|our|your|his|her|their|its|some|any|each|every|all|both|another|this|these|those
object: it|them|me|us|him|yourself|everything|everyone|something
particle: up|down|on|off|out|in|away|back|over|around|through|together
preposition: |
  to|of|for|with|without|from|at|by|into|onto|under|about|on|in|as|than|like|near|behind|inside
auxiliary: |
  is|are|was|were|be|been|am|has|have|had|does|did|will|would|can|could|should|must|may|not|never
  \w+n'?t|it'?s|that'?s|there'?s|they'?re|you'?re|i'?m|we'?re|\w+'ll|looks|gets|feels|seems|turns
subject: i|you|u|we|they|he|she|it|there|that|which|who|what|how|where|why
# After one of these a word goes on with the phrase, and starts no step.
unfinished: an?|the|my|our|your|his|their|its|some|any|each|every|another|very|too|@preposition|@auxiliary|and|or|i|you|u|we|they|don'?t|do|please|say|let'?s|just|always|also|need|want
not_a_verb: |
  @determiner|@object|@particle|@preposition|@auxiliary|@subject|@number|and|or|but|so|no|yes|just
  only|even|half|maybe|\w{3,}ly|\w+[^s]s|\w{2,}[^e]ed|good|well|hello|hi|thanks?|welcome|happy|nice
not_a_gerund: |
  .{0,2}ing|.*thing|bring|spring|string|swing|sting|wring|cling|fling|sling|morning|evening|ceiling
  during|pudding|wedding|darling
verb: |
  add|adjust|aim|air|answer|apply|arrange|ask|assemble|attach|bake|balance|bang|beat|begin|bend|blend
  blow|boil|bounce|breathe|brew|bring|brush|buckle|buff|build|button|buy|call|carry|carve|catch|change
  charge|check|chill|choose|chop|clamp|clap|clean|clear|click|climb|clip|close|coil|collect|comb|combine
  come|compare|confirm|connect|continue|cook|cool|copy|count|cover|crack|create|crush|cut|dance|defrost
  delete|dig|dim|dip|disconnect|display|do|drag|drain|draw|dress|drill|drink|drive|drop|dry|dump|dust
  eat|empty|enter|erase|feed|fasten|fetch|file|fill|find|finish|fit|fix|flip|floss|fluff|flush|fold
  follow|forget|freeze|fry|gather|get|give|glue|go|grab|grate|grease|greet|grill|grind|grip|hammer
  hand|hang|heat|hit|hold|hook|hop|hug|hum|identify|inflate|insert|inspect|iron|jog|join|jump|keep
  kick|knead|kneel|knock|label|lace|launch|lay|lean|leave|let|lie|lift|light|line|list|listen|load
  lock|log|look|loosen|lower|make|mark|mash|measure|melt|microwave|mist|mix|mop|move|mow|mute|note|oil
  open|pack|paint|park|pass|paste|pat|pay|peel|pet|pick|pin|pinch|place|plant|play|plug|point|polish
  pop|pour|practi[cs]e|preheat|prepare|press|print|prune|pull|pump|push|put|quiz|raise|rake|reach|read
  recite|record|refill|relax|release|remind|remove|repeat|replace|report|reset|rest|restart|return|ride
  ring|rinse|roll|rotate|rub|run|sand|save|say|scan|scoop|scrape|screw|scrub|seal|season|secure|select
  send|serve|set|sew|shake|sharpen|shave|show|shut|sift|sign|simmer|sing|sip|sit|skip|slice|slide|smile
  smooth|snap|snip|soak|sort|spin|spray|spread|sprinkle|squat|squeeze|stack|stamp|stand|staple|start
  steam|steep|step|stick|stir|stop|store|strain|stretch|strike|strip|strum|stuff|swap|sweep|swing|swipe
  switch|take|tap|tape|taste|teach|tear|tell|test|thread|throw|tidy|tie|tighten|tilt|tip|toast|toss
  touch|trim|try|tuck|tune|turn|twist|type|un(?:lock|plug|screw|load|pack|fold|roll|zip|tie|clip|wrap)
  use|vacuum|visit|wait|wake|walk|warm|wash|watch|water|wave|wear|weigh|wet|whisk|whistle|wind|wipe
  wish|wrap|wring|write|zip
  align|bow|brake|break|burn|bury|cast|core|crouch|curl|decorate|dial|dice|discard|dispose|dissolve
  divide|drizzle|dunk|eject|exhale|extend|fluff|garnish|gargle|groom|inhale|knit|ladle|lather|lick
  locate|lubricate|marinate|massage|meditate|moisten|pedal|pierce|pluck|poke|position|punch|puree
  rearrange|reattach|reboot|recycle|refrigerate|reheat|repot|rewind|rip|roast|rock|saute|scatter|scroll
  search|separate|shift|shovel|shred|shuffle|sieve|sketch|smell|sow|spit|split|squirt|swallow|swim|swirl
  thaw|trace|transfer|unbuckle|unhook|untangle|update|upload|verify|whip|wiggle
# Verbs that are as often things, as in "add salt and water". They start a step only with an object.
also_a_thing: |
  brake|core|dice|ladle|pedal|position|rock|shovel|sieve|air|brush|button|comb|drill|dust|file|glue|grease|hammer|hand|hook|iron|label|lace|light|line|list
  lock|log|mop|note|oil|paint|park|paste|pet|pin|plant|rake|report|ring|sand|season|sign|stamp|step
  tape|test|thread|tie|tip|toast|water|wind|quiz|show|warm|wet|smooth|cool|clean|dry|empty|clear|heat
also_a_quality: warm|cool|light|wet|smooth
manner: \w{3,}(?<!app|rep|supp|multip|fami|jel|hol|bel|dai|butterf)ly
function_word: '@preposition|@subject|@auxiliary|and|or|then|if|until|while|first'
