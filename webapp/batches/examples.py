"""What the empty page offers to try. They go through the engine like any other comment."""

EXAMPLES = {
    "Swearing": "This damn bus is late again, and nobody gives a shit about the people waiting in the rain.",
    "An insult with a point": "You idiot, the meeting was moved to Friday. It's in the second email.",
    "Disguised words": "The new update is a f*cking mess and the search is sh1t.",
    "A mixed thread": "\n".join(
        [
            "Thanks for the write-up, the part about caching helped a lot.",
            "What the hell is this patch? It breaks the fucking login page for everyone.",
            "Read the rules before you post, moron. Sales go in the weekly thread.",
            "We drove through Scunthorpe on the way to the coast.",
            "I know where you live and I will hurt you.",
        ]
    ),
}
