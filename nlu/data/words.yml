# Words to fill the patterns with. Model-written. They only need to be varied:
# the tagger learns where a name stands in a sentence, not which names exist.
rules:
  noun: |
    mug|cup|bowl|plate|fork|spoon|knife|pan|pot|kettle|jar|bottle|can|box|bag|basket|tray|whisk|ladle|grater|sieve|toaster|blender|fridge|oven|napkin|sponge|bucket|broom|mop
    chair|table|sofa|lamp|shelf|bed|pillow|rug|mirror|clock|watch|vase|candle|door|window|key|lock|fan|light|switch|plug|cable|charger|phone|laptop|mouse|keyboard|camera|remote|speaker|battery
    pen|pencil|eraser|ruler|stapler|book|notebook|envelope|stamp|coin|wallet|ticket|card|map|marker|crayon|brush|comb|razor|towel|soap|pill|tablet|bandage|syringe|ring|necklace|button|pin|clip
    hammer|wrench|spanner|screwdriver|drill|saw|chisel|nail|screw|bolt|nut|washer|clamp|file|level|shovel|rake|hoe|axe|ladder|hose|valve|gasket|bearing|spring|gear|piston|filter|pump|fuse|relay|resistor|capacitor|sensor|bracket|hinge
    shoe|boot|sandal|sock|hat|cap|scarf|glove|shirt|coat|dress|belt|tie|helmet|umbrella|backpack|suitcase|ball|bat|racket|kite|doll|robot|puzzle|block|brick|dice|guitar|drum|violin|flute|trumpet|piano
    cat|dog|puppy|kitten|horse|cow|sheep|goat|pig|duck|hen|rabbit|hamster|fox|deer|bear|wolf|seal|otter|frog|toad|newt|snake|lizard|turtle|fish|trout|crab|snail|slug|spider|ant|bee|wasp|moth|fly|beetle|butterfly|zebra|giraffe|elephant|octopus
    robin|wren|sparrow|crow|owl|hawk|gull|heron|swift|swallow|crane|finch|warbler|pigeon|parrot|labrador|poodle|beagle|terrier|tabby
    rose|tulip|daisy|iris|cosmos|lily|orchid|poppy|fern|moss|ivy|nettle|thistle|dandelion|clover|cactus|oak|ash|elm|maple|pine|birch|willow|palm|leaf|seed|weed|mushroom|foxglove|pansy|crocus|aster|lotus|monstera|pothos|hosta|succulent|flower|tree|plant
    apple|pear|orange|lime|banana|grape|cherry|peach|mango|melon|kiwi|fig|date|olive|onion|leek|pepper|pea|bean|radish|turnip|beet|squash|pumpkin|avocado|egg|bagel|muffin|biscuit|cookie|cake|pie|pizza|taco|burger|sandwich|dumpling|sausage|walnut
    car|bus|van|truck|bike|scooter|tram|train|boat|plane|tractor|wheel|tyre|bridge|tower|house|barn|church|fence|gate|bench|sign|flag|rock|shell|fossil|crystal|feather|match|trash can|well|present|cloud|star|moon
    sphere|cone|prism|pyramid|square|circle|oval|wedge|ramp|disc|tube|rod|hexagon|diamond|cross|line|arrow|letter|symbol|logo|sticker|stain|crack|dent|scratch|creature|monster|dragon|toy
    tea cup|wine glass|frying pan|rolling pin|can opener|cutting board|water bottle|egg timer|salt shaker|paper clip|sticky note|light bulb|alarm clock|picture frame|photo album|credit card|name tag|tape measure|allen key|spark plug|brake pad|oil filter|circuit board|usb stick|power bank|hard drive|smoke alarm|fire extinguisher
    stop sign|traffic cone|post box|tennis ball|teddy bear|rubber duck|toy car|yo-yo|t-shirt|running shoe|baseball cap|hair dryer|washing machine|remote control|phillips screwdriver|hex nut|go kart|show dog|help button|no entry sign|thank you card|key ring|watering can
    blue jay|great tit|barn owl|red panda|sea lion|guinea pig|golden retriever|german shepherd|maine coon|monarch butterfly|honey bee|praying mantis|ground ivy|poison ivy|peace lily|spider plant|snake plant|silver birch|morning glory|cow parsley|fly agaric|venus flytrap|forget-me-not|black-eyed susan|bell pepper|sweet potato|spring onion|passion fruit|hot dog|granny smith apple|fiddle leaf fig
    lily of the valley|bird of paradise|jack in the box|chest of drawers|ace of spades|coat of arms|hen of the woods|st john's wort|lady's slipper|rubik's cube|swiss army knife|black and white warbler|salt and pepper shaker|mother in law's tongue|bag of crisps|can of soda|cream of tartar|queen anne's lace|ring-necked dove|pain au chocolat|pigs in blankets|love in a mist|pico de gallo|dulce de leche|chili con carne|fish and chips|mac and cheese|snow on the mountain|jalapeño|crème brûlée
  mass: |
    rice|bread|cheese|pasta|sugar|salt|flour|milk|honey|butter|soup|sushi|ice cream|chocolate|garlic|ginger|broccoli|spinach|lettuce|celery|kale|asparagus|wheat|basil|mint|sage|thyme|rosemary|lavender|parsley|aloe vera|grass|bamboo|seaweed|lichen
    glass|wood|metal|plastic|paper|cardboard|rubber|leather|wool|denim|sand|gravel|granite|quartz|copper|rust|mould|water|snow|rubbish|trash|recycling|tape|glue|rope|wire|toothpaste|shampoo|aspirin|lego|compost
  paired: scissors|pliers|tongs|tweezers|glasses|sunglasses|headphones|earbuds|jeans|shorts|binoculars|secateurs|chopsticks|wire cutters|trainers
  proper: |
    Rex|Bella|Max|Luna|Milo|Daisy|Pepper|Mr Whiskers|(Mr|Mrs|Sir|Lady|Captain|Little|Old|Dr) <Madeup>|Biscuit|Charlie|Pikachu|Snorlax|Batman|Totoro|Saturn|Big Ben|Eiffel Tower|Coca-Cola|Nutella|Ford Fiesta|Tesla Model 3|iPhone 12|Raspberry Pi 4|Arduino Uno|Nintendo Switch|Quercus robur|Amanita muscaria|Ficus lyrata|<Madeup>|<Madeup>|<Madeup> <madeup>
  coded: |
    (M6|M8|AA|AAA|USB-C|HDMI|RJ45|10mm|3/4 inch|12V|A4|size 9|no. 2|3D|2x4|5 euro|T20) <noun>
    (part|type|model|class|sample|item|shelf|character|block|species|group|letter) (A|B|C|X|1|2|7|12|42|B-12|03)
    <madeup>_<madeup>|my_<madeup>|<madeup>-<madeup>|<madeup>-<madeup>-0<digit>|<madeup>/<madeup>|<madeup><digit>|R2-D2|XK-<digit><digit>|LM358|WD-40|(BK|NX|SKU |DIN |TX)<digit><digit>(|E|-B|R<digit>)
  foreign: |
    кружка|чашка|яблоко|красная кружка|папоротник|гаечный ключ|большая синяя чашка|кіт|φλιτζάνι|μήλο|ελιά|杯子|苹果|马克杯|熊猫|りんご|湯のみ|ねこ|マグカップ|お茶 碗|사과|머그 컵|고양이|كوب|تفاحة|فنجان قهوة|ספל|תפוח|कप|केला|आम का पेड़|ถ้วย|แมว|ვაშლი|mühle|taza|plátano|pomme de terre|löwenzahn|bánh mì|çaydanlık|łyżka
  digit: 1|2|3|4|5|6|7|8|9
  syllable: (b|bl|br|ch|d|dr|f|fl|g|gl|gr|h|j|k|kr|l|m|n|p|pl|qu|r|s|sh|sk|sn|t|tr|v|w|z)(a|e|i|o|u|a|o|i|oo|ee)
  madeup: <syllable>(b|ck|g|m|n|p|rp|x|zz|nt|ff)|<syllable><syllable>(|n|l|r|t|x|m|s)|<syllable><syllable>(nia|lla|ket|tor|lis|mus|ble|der)
  Madeup: (B|D|F|G|K|L|M|N|P|R|S|T|V|Z)(a|e|i|o|u)<syllable>(|n|r|x)
  colour: red|blue|green|yellow|orange|purple|pink|brown|black|white|grey|silver|gold|violet|teal|beige|dark green|light blue|bright red|pale yellow|reddish|greenish
  quality: |
    small|big|large|little|tiny|tall|long|short|thin|thick|fat|round|flat|wide|old|new|young|baby|ripe|unripe|fresh|raw|cooked|dried|peeled|sliced|whole|rotten|wild|common|male|female|empty|full|broken|rusty|dirty|shiny|smooth|striped|spotted|curved|wooden|plastic|metal|ceramic|electric|folding|japanese|english|vintage|heavy|half|left|medium sized
    fuzzy|dusty|chunky|lumpy|crunchy|glossy|furry|wrinkled|bruised|chipped|painted|polished|roasted|trimmed|stuffed|knitted|cordless|adjustable|oblong|triangular|circular|rectangular|oversized|miniature|dwarf|giant|climbing|creeping|flowering|sweet|dark|bright|pale|deep|fancy|plain|organic|frozen|juicy|skinny|narrow|hollow|solid|soft|3d
    (slightly|partly|nearly|very|really|fairly|semi) (bent|ripe|worn|burnt|faded|open|green|round)|(funny|odd|tasty|sad|fresh|old) looking|<madeup>(ed|y|ish|ic|al)
  # A name in the singular, with its modifiers.
  phrase: |
    <noun>|<noun>|<noun>|<noun>|<noun>|<noun>|<noun>|<noun>|<noun>|<madeup>|<madeup>|<madeup>|<foreign>|<coded>
    <colour> <noun>|<colour> <noun>|<quality> <noun>|<quality> <noun>|<quality> <colour> <noun>|<colour> <madeup>|<madeup> <noun>|<quality> <madeup>
    (<colour> (and <colour>|colour|colored|coloured|color)|<quality> (and|) <quality>|very <quality>|<quality> <quality> <colour>|<madeup>|<quality> and <colour>|<colour> <quality>|<noun>) <noun>
  plural: <noun>+s|<noun>+s|<noun>+s|<noun>+s|<madeup>+s|<colour> <noun>+s|<quality> <noun>+s|<paired>
  # Square brackets mark the name. Articles and measure words stay outside it.
  a_thing: |
    a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]|a [<phrase>]
    [<phrase>]|[<phrase>]|the [<phrase>]|(my|my|my|our|your|his|her|my other|my son's|my wifes|my mum's|the neighbour's) [<phrase>]|(some |)[(<colour> |<quality> ||)<mass>]|[<mass>]|[(<noun> |<madeup> |<noun> <noun> )<paired>]|[<proper>]|[<proper>]|[<foreign>]|[<coded>]
    a pair of [(<colour> ||)<paired>]|a (<quality> |<colour> |<quality> <colour> |<madeup>ed |||)(piece|bit|slice|bunch|head|ear|clove|loaf|sprig|stalk|lump|chunk|pile) of [(<colour> ||)(<mass>|<mass>|<madeup>)]
    (some kind of|some sort of|one|a single|just a|a) [<phrase>]
  things: "[<plural>]|[<plural>]|[<plural>]|[<plural>]|(my|some|the|two|three|a few|a bunch of) [<plural>]|[<mass>]"
  # A name as people give it when they speak of the concept, not of a photo.
  known: "[<phrase>]|[<phrase>]|[<noun>]|[<noun>]|[<plural>]|[<plural>]|the [<phrase>]|(a|my|the) [<noun>]|[<mass>]|[<proper>]|\"[<phrase>]\"|'[<noun>]'"
  bare: "[<phrase>]|[<noun>]|[<noun>]|[<noun>]|[<mass>]|[<proper>]|[<madeup>]|\"[<phrase>]\""
  photo: photo|photo|picture|picture|pic|image|shot
  photos: photos|photos|pictures|pics|images|examples
  this: this|this|this|this|that|that|it|it|this one|that one|this thing
  it_is: it's|it's|its|it is|that's|thats|that is|this is|this is|this one is|this one's
  nth: first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|middle
  which: |
    the <nth>|the <nth> one|the <nth> one|<nth> one|<nth>|the <nth> <photo>|number <digit>|<photo> <digit>|#<digit>|<digit>|no. <digit>|the (previous|earlier|other) (one|<photo>)|the one before|the (left|right|top|bottom) one
  several: |
    the (first|last|other) (two|three|2|3)|the rest|the others|all the others|<digit> and <digit>|<digit>, <digit> and <digit>|<digit> <digit> <digit>|<digit>-<digit>|<digit> to <digit>|the <nth> and (the |)<nth>|numbers <digit> and <digit>
  you: you|you|you|you|u
  can_you: can <you>|can you|could you|would you|will you|can you please|please|pls|i want you to|i'd like you to|try to|now
  filler: ok|okay|so|um|uh|hmm|well|oh|hey|alright|right so|ok so|now|and|hi|look|btw|lol|ah|hey tutee|ok now|next|cool|thanks|hello|yo|dude|bro|hey bot|oh and|ok um|also|quick one|er
  trailer: please|pls|thanks|lol|btw|haha|mate|buddy|tutee|bot|🙂|😊|😀|😅|🌿|🐶|☕|🤔|😂|❤️|🙏|:)|then|now|ok|real quick|for me|man|bro|dear|love|silly|dummy|sir|pal|you know|obviously|if you can|thx|🍎|🌷|🔧|🐱|🚗|🗑️|😎|👀|📷
