# Model-written: words that more often group things than name one. A chat's own kinds count too.
[
  weed, plant, flower, wildflower, herb, shrub, tree, conifer, succulent, houseplant, perennial,
  annual, grass, crop, fungus, pest, animal, mammal, bird, reptile, amphibian, fish, insect, bug,
  pet, predator, food, fruit, vegetable, berry, citrus, nut, spice, snack, dessert, drink, tool,
  utensil, appliance, gadget, device, instrument, toy, vehicle, furniture, ornament, antique,
  container, part, spare, mineral, metal, recyclable, medicine, gift, present, souvenir,
]
