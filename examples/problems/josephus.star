"""n people stand in a ring, and every second one leaves until one is left. Which?"""

read_cases(until = "0")
n = read_int(1, 1e18)

ring, at = list(range(1, n + 1)), 0
while len(ring) > 1:
    at = (at + 1) % len(ring)
    ring.pop(at)
print(ring[0])
