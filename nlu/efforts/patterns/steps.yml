# The steps of routines, and what routines are for. Model-written.
# These draw on the rules of nlu/data too, so their own names must differ from those.
rules:
  room: kitchen|hall|garage|garden|bathroom|bedroom|living room|cellar|shed|office|workshop|lab|porch|pantry|attic|warehouse|balcony|classroom|laundry room|greenhouse
  device: |
    dishwasher|oven|printer|washer|dryer|vacuum|radio|television|microwave|scanner|mower|pump|heater|projector|router|blender|alarm|sprinkler|camera|computer|freezer|mixer|shredder|toaster|engine|lift|stove
    (washing|sewing|bread|ticket|copy|rowing|<noun>) machine|<noun> (cutter|maker|cleaner|press|feeder|holder)
  spot: table|counter|shelf|sink|drawer|cupboard|door|window|floor|desk|bin|tray|rack|wardrobe|fridge|tap|bench|basket|hook|sofa|slot|nozzle|<device>|<device>|<noun>|<noun>|<room> (table|door|shelf)
  control: (<colour> |big |small |power |start |left |top |round ||)(switch|knob|lever|key|pedal|handle|dial|button)
  item: <noun>|<noun>|<noun>|<noun>|<noun>+s|<mass>|<colour> <noun>|<quality> <noun>|<noun> <noun>|(clean|dirty|empty|new|fresh|spare) <noun>|<madeup>
  some: the|the|the|the|a|a|one|some|two|my|your|that|all the|each|another|one of the||
  by: on|on|in|in|into|onto|under|next to|beside|behind|near|inside|above|on top of|in front of|below|at|over|beneath|close to|to the left of
  object: <some> <item>|<some> <item>|<some> <item>|the <device>|<some> <item> (from|from|<by>|from <by>|out of|(that|which) (is|you can find|is kept|can be found) <by>) the <spot>
  someone: me|me|the guest|the person|them|him|her|the children|the customer|the user|everyone|the visitor|my mother|the driver
  verb: |
    take|take|get|get|grab|pick up|fetch|find|open|close|lift|hold|wash|rinse|dry|wipe|fold|cut|peel|stir|shake|fill|empty|remove|check|count|carry|turn on|turn off|switch on|plug in|unplug|lock|unlock|pull|push|press|start|stop|use|look for|locate|collect|sort|scan|weigh|tighten|cover|brush|sweep|spray|drop|release|throw away|hang up|put away|unpack|inspect|flip|load|mix|heat|chop|measure|charge|water|feed|clean|tap|select|raise|lower
  verbing: taking|getting|grabbing|picking up|finding|opening|closing|lifting|holding|washing|wiping|folding|cutting|filling|removing|checking|turning on|pulling|pushing|pressing|starting|using|loading|mixing|sorting|cleaning|switching off
  done: found|found|kept|stored|located|placed|left|seen
  words: hello|good morning|good night|well done|pull it|keep it|welcome home|time for bed|nice to meet you|goodbye|thank you|be careful|let's go|all done|water me|<verb> it|<verb> the <noun>|it is (ready|time|a <noun>)|that's a <noun>|hi there|good luck|don't forget your <noun>|<madeup>|enjoy your meal|how are you
  saying: <words>|<words>|"<words>"
  times: twice|twice|(two|three|three|four|five|ten|<digit>) times
  state: (the <item>|the <device>|it) is (empty|full|dirty|clean|dry|wet|open|closed|ready|done|finished|hot|cold|broken|on|off|there|<colour>)|the <device> (beeps|stops|starts)|(the water boils|it rains|nobody answers|you are done|you get there|you have it|there is no <item>|there are <noun>+s left|the light turns <colour>|i say stop|someone knocks)
  why: (to|to|to|in order to|so you can) (<verb> it|<verb> it|turn it (on|off)|start|begin|finish|<verb> the <device>)|so (that |)<state>
  act: |
    <verb> <object>|<verb> <object>|<verb> <object>|<verb> <object>|<verb> (it|them)|<verb> <object> (carefully|slowly|gently|again|<times>|with your (left |right |)(hand|arm)|with the <noun>|for <digit> (minutes|seconds))
    (put|place|set|lay|leave|put|place|hang|pour|slide|insert|position|keep) (it|it|them|<some> <item>|<some> <item>) <by> the <spot>|(put|place|move) (it|<some> <item>) <by> the <spot>(| of the <device>)
    (go|go|walk|move|drive|head|come|go back|return|go over) (to|to|towards|into) the (<room>|<spot>|<device>(| in the <room>))|(approach|enter|leave|face) the (<room>|<spot>)
    (press|push|turn|hit|flip|pull) the <control>(| on the <device>| <why>| on the <device> <why>)|<verb> <object> <why>
    (bring|give|hand|pass|take|carry|offer) (it|them|<some> <item>) to <someone>|(bring|give|hand) <someone> <some> <item>
    (start|open|stop|turn on|<verb>) the <device> by <verbing> the (<control>|<item>)|<verb> <object> (before|after|while|without) <verbing> (it|<object>)
    (wait (until|till) <state>|wait (a moment|<digit> minutes|for the <item>)|make sure (that |)<state>|check (if|whether|that) <state>|turn (left|right|around)|raise your (arm|hand)|wave(| your hand)|smile|nod|bow|stand (up|still)|sit down|stretch|look at <someone>|knock|take a deep breath|do ten squats|jump <times>)
    (say <saying>|ask <someone> (what they want|for their name|if <state>|to <verb> the <item>)|tell <someone> (that <state>|your name)|repeat (this|that) (<times>|until <state>))
  topic_of: <noun>+s|<noun>+s|birds|my <noun>+s|the <noun>+s|<mass>|leaves|tools|<madeup>+s
  skill: |
    say <saying>|say <saying>|(tell|remind) me to <verb> (it|it|them|the <item>|my <item>)|(tell me|warn me|shout|announce|reply) <saying>
    (show me|show me|show|display|send me a (photo|picture) of) (a|a|the|my) <item>|show me (a|the|my) <noun>(| <times>)|show (it|me each one|me it|it to me)
    (quiz|quiz|test) me(| on <topic_of>| on <topic_of>| about <topic_of>)(|| <times>)|(give me|start|do) a (quiz|lesson)(| on <topic_of>| about <topic_of>)|teach me (about |)<topic_of>
    ((tell|show|give) me my (score|progress|results)|report my progress|tell me how i'm doing|show my progress|say how i did)
    (list (everything|what|all the things) you know|tell me what you know|list (your|my|all) things|(run|do|start) (the |my |)<title>)
    (ask (me |)for a (photo|picture)|ask me to send a photo|get a picture from me)|(identify (it|the photo|the <noun>)|tell me what it is|say what it is|name it|work out what it shows)
  test: (it's|it is|that's|the photo shows|you see|it's not|it isn't) a <noun>
  fact: |
    (the |the |)<noun>+s (are|are|can be <done>|are <done>|will be|are usually) <by> the <spot>|the <item> (is|is <done>|should be) (<by> the <spot>|in the <room>)
    (you (can|will) find|there are) (the |some |)<noun>+s <by> the <spot>|(this|that|it) will (start|open|stop|<verb>) the (<device>|<item>)|the <device> (can be|is) (started|opened|turned on|stopped) (by <verbing>|with) the <control>
  must: you (have to|need to|must|should|will|can|will need to|will have to|just|)|you (have to|need to)|you'll need to|we (need to|)
  move: |
    <act>|<act>|<act>|<act>|<act>|<act>|<act>|<act>|<act>|<act>|<must> <act>|<must> <act>|please <act>|(can|could) you (please |)<act>|(don't forget|remember|be sure|i want you) to <act>
    (if|when|once|after|as soon as) <state>(,|) (then ||<must> )<act>(||(,|) (otherwise|else|if not) <act>)|<act> (until <state>|(while|and at the same time) you <act>|(but |)before (that |)you <act>)
  own_move: |
    <skill>|<skill>|<skill>|<skill>|<skill>|<skill>|<skill>|<skill>|<skill>|<act>|(you|please|you should) <skill>
    if (<test>|<test>|<state>)(,|) (then ||)<skill>(|(,|;|) (otherwise|else|if not|or else)(,||) <skill>)
    (for (each|every) (thing you know|<noun>|<noun> you know|one)(,|) <skill>|<times>(,|) <skill>|<skill> (until <state>|while (you|i) (<skill>|<act>)|and at the same time <skill>|for each <noun>)|while (you|i) <act>(,|) <skill>|(repeat|do) (this|that) <times>)
  link: ", |, |, | and | and | and |, and | and then | and then |, then | then |. Then |. Then, |. |. |. Next |. After that |, after that |. Now |. Finally, | and finally |; |. Afterwards |. Lastly |. The (next|last) step is to |. Once that is done, "
  first: "|||||||first |first |first, |firstly |first of all |1. "
  more: <link><move>|<link><move>|<link><move>|<link><move>|<link><move>|<link><move>|<link><move>|(. |, )<fact>|<link><move>. <fact>
  rest: <more>|<more>|<more><more>|<more><more>|<more><more>|<more><more><more>|<more><more><more><more>
  own_rest: <link><own_move>|<link><own_move>|<link><own_move>|<link><own_move><link><own_move>|<link><own_move><link><own_move><link><own_move>
  chores: <first><act><rest>
  own_chores: <first><own_move><own_rest>|<first><own_move><own_rest>|<first><own_move><own_rest>|<own_move>
  steps: <chores>|<chores>|<chores>|<own_chores>
  dish: toast|a sandwich|a salad|breakfast|dinner|lunch|pancakes|popcorn|an omelette|lemonade|a smoothie|pasta|a pizza|a snack|a bowl of cereal|a glass of juice|a slice of toast|some <mass>|<mass>|<mass>|a <noun>|a plate of <mass>|the <mass>
  goal: |
    (make|make|prepare|cook|serve|get|bake|fix) <dish>|(make|prepare|serve) <dish>(| for <someone>)
    (clean|tidy|air|sweep|light|lock up|prepare|decorate) the <room>|(start|use|run|load|empty|clean|reset|operate|set up) the <device>
    (water|feed|wash|repair|pack|build|paint|change|replace|plant|wrap|store|sharpen|recycle|deliver|hang|polish|assemble|check) (the|a|my|your) <item>
    (do the (laundry|dishes|shopping|ironing)|(set|clear|lay) the table(| for four)|make the bed|take out the (trash|bins)|walk the dog|(greet|welcome|help|wake) (someone|a guest|a person|people|me)|answer the (door|phone)|post a letter|get ready for (bed|work|school)|warm up|tidy up|say goodbye|dance|cheer me up|start the day|revise|print a page|check the mail|park the car|close the shop)
  goaling: |
    (making|preparing|cooking|serving|baking) <dish>|(cleaning|tidying|airing|preparing) the <room>|(starting|using|loading|emptying|resetting) the <device>
    (watering|feeding|washing|repairing|packing|building|changing|planting|wrapping|checking) (the|a|my) <item>
    (doing the (laundry|dishes)|(setting|clearing) the table|making the bed|walking the dog|(greeting|welcoming) (someone|a guest|people)|answering the door|getting ready|warming up|tidying up|closing up)
  title: |
    (morning|evening|night|daily|weekly|sunday|quick|big|garden|exam|lunch|bedtime|school|<room>|<noun>|<noun>|<madeup>|<colour>) (drill|routine|check|round|review|practice|tour|time|mode|workout|patrol|test|show|prep|run|break|parade|session|ritual|quiz|report|duty)
    (morning|evening|<noun>|<noun>|<madeup>) (drill|routine|check|time)|(warm up|cool down|bedtime|breakfast|wake up|good night|roll call|show and tell|lights out|tidy up|homework|revision|inventory|spring cleaning|<madeup>|<noun> of the day|<verb> <noun>+s)
