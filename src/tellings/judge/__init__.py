"""The one comparer of meanings: does a sentence support a claim, contradict it, or neither?"""
