"""Games and what is made of them: accuracy and reviews, a tournament's and a relay's boards, the library, insights."""
