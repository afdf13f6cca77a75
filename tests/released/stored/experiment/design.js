window.design = {
 "format": "ai-inkblot experiment",
 "version": 1,
 "made_by": "ai-inkblot 0.1.0",
 "seed": 1,
 "consent": "This study shows you pictures, and records what you type about them and how long you take.\n\nYou can stop at any time by closing the page.",
 "instructions": "You will see pictures, one at a time. Type what each looks like to you, in a word or two.\n\nThere are no right or wrong answers. If you see nothing, type \u201cnothing\u201d.",
 "question": "What might this be?",
 "rating": "How clearly do you see it?",
 "time_limit": 30.0,
 "mark": true,
 "rotations": [
  0,
  180
 ],
 "images": [
  {
   "name": "b0.png",
   "file": "pictures/0001.png",
   "turn": 0
  },
  {
   "name": "b2.png",
   "file": "pictures/0002.png",
   "turn": 0
  },
  {
   "name": "b1.png",
   "file": "pictures/0003.png",
   "turn": 1
  }
 ],
 "id": "34ab0166236f",
 "code": "C9A563A8"
};
