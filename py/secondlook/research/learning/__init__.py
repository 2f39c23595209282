"""Learning from a lab's own labels: heads on the frozen encoder, and the folder that holds them."""
