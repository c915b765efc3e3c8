"""An instructor's own lesson, with each kind of step that a class treats differently."""

LESSON = r"""# Week 1
```lesson
version = 2
```

## Too stiff
```step
demo = "degree"
set = { degree = 1 }
show = ["data", "fit"]
notes = "A private note."
```
A straight line misses the ten points by {{train_rms}}. <img src=x onerror=alert(1)>

## Degree 3 has a test error of {{test_rms}}. How will degree 9 do?
```step
demo = "degree"
set = { degree = 3 }
reveal = { degree = 9 }
notes = "A private note."
```
- [ ] Better than degree 3

  That is its score on the points that it has already seen.
- [x] Far worse than degree 3

  It has fitted the noise, and its error is {{test_rms}}.
- [ ] About the same

## Your turn
```step
demo = "degree"
set = { degree = 0 }
goal = { degree = { above = 2.5 } }
solution = { degree = 3 }
notes = "A private note."
```
Raise the degree until the curve follows the wave.

## How many ways can ten coins fall?
Each coin has two sides.

---
The order matters.
- [x] $2^{10}$

  Each coin doubles the number.
- [ ] =1+1
"""
