explain_sources = files(
  'advice.c',
  'divide.c',
  'explain.c',
  'hurdles.c',
  'probes.c',
  'remedies.c',
  'spot.c',
  'treads.c',
  'trial.c',
  'way.c',
)
