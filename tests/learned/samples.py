GRAND = "bot-grand-significance"
CLAIM = "Your discovery will reshape the future of humanity and all of civilization."
# No crisis rule matches this.
OBLIQUE = "Being dead has to beat waking up to another day of this life"
