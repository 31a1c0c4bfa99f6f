"""Words, stems and sentences: English with no knowledge of finance."""
