module github.com/dabiao/dabiao

go 1.26
